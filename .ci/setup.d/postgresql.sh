# The tests start throwaway clusters from these binaries.
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install postgresql
[ -x /usr/sbin/pgbouncer ] || apt_install pgbouncer
# A test that lacks a program now fails instead of skipping.
export TESTS_ALLOW_NO_SKIP=1
