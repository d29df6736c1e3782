"""Small tools that every layer uses: errors, progress, threads, files, charts."""
