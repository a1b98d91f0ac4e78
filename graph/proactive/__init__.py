"""Proactive rules: reminders, briefings and the user's own. See docs/tasks.md and docs/flows.md."""
