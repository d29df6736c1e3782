"""What the whole window is built from: layouts, colours, messages, background tasks."""
