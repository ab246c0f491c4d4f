"""How a feature tells those above it what happened, without importing them."""

from django.dispatch import Signal

results_changed = Signal()
"""Some finished matches are new or altered. They have ``analysis_version`` NOT_ANALYSED."""

results_withdrawn = Signal()
"""These locked ``matches`` are about to be removed or rewritten, in this transaction."""

tournament_result_changed = Signal()
"""A match of the tournament with this ``public_id`` ends or changes, in this transaction."""

mail_failed = Signal()
"""The mail server did not take an email that someone is waiting for, such as a reset link."""

ratings_asked_for = Signal()
"""Its receiver answers, by the id of each of these ``matches`` that is rated, a change by seat."""
