"""The interfaces: command line, HTTP API, web page, MCP server and Telegram bot. Each only calls the Assistant."""
