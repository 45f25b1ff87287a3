# Models and their Validate methods, without a client or a server.
generator:
  features:
    disable_all: true
    enable: [client/request/validation]
