"""The application: the command, the live table, the routes and the page."""
