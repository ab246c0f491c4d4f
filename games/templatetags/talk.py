"""Lets any page show a thread, though the features below `chat` cannot import it."""

from django import template

from games.chat.selectors import find_thread
from games.chat.views import Talk
from games.models import Player
from games.models.chat import Topic

register = template.Library()


@register.simple_tag(takes_context=True)
def talk_about(context: template.Context, topic: Topic) -> Talk | None:
    player = context.get("user")
    if isinstance(player, Player) and (thread := find_thread(player, topic)):
        return Talk(player, thread)
    return None
