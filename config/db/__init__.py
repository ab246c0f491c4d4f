"""Database connections and migrations, and the SQLite backend."""
