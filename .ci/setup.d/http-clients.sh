# Both offer HTTP/2 over plain http, and tests post with them. Java runs a source file, which takes the JDK.
command -v curl >/dev/null || apt_install curl
command -v javac >/dev/null || apt_install --no-install-recommends default-jdk-headless
