"""Live delivery. The database is the log and the socket is a doorbell: push, catch-up and polling are one path."""
