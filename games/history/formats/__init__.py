"""Reading the files that people bring. Plain Python: nothing here touches the database."""
