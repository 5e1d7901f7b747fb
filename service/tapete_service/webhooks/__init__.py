"""Consumers of the log that post it elsewhere: to programs, to chat channels and to browsers' push services."""
