"""The campaigns that the server has open, their seats, and who a request comes from."""
