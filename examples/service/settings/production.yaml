server:
  port: 9090
routes:
  /hello:
    text: Hello from production
  /debug: null # removes the route
  /old:
    text: This page is gone
    status: 410
