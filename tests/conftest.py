import signal

# A background job inherits an ignored Ctrl-C, which the tests of interruption would wait for.
signal.signal(signal.SIGINT, signal.default_int_handler)
