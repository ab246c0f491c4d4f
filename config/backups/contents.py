"""What a database or a backup holds, in short."""

from django.db import connection

from config.backups.layout import Manifest

# Where these are empty, all that an installation holds is what it made for itself.
TABLES_OF_PEOPLE = ("games_player", "games_club", "games_match")


def has_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(TABLES_OF_PEOPLE) & set(connection.introspection.table_names(cursor)):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def summary(manifest: Manifest) -> str:
    players, clubs, matches = (manifest["tables"][table]["rows"] for table in TABLES_OF_PEOPLE)
    return f"Clubs: {clubs:,}. Players and guests: {players:,}. Matches: {matches:,}."


def database_in_words() -> str:
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"
