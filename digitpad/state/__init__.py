"""All that the window shows, as plain data, with its history. No Qt here."""
