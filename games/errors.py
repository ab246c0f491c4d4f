"""Every way in which Cardclub says no."""

from enum import Enum


class Code(Enum):
    """A cause that programs can rely on, with the HTTP status that carries it."""

    MALFORMED = "malformed", 400
    NOT_AUTHENTICATED = "not_authenticated", 401
    WRONG_CREDENTIALS = "wrong_credentials", 401
    NOT_ALLOWED = "not_allowed", 403
    NOT_A_MEMBER = "not_a_member", 403
    NOT_ORGANISER = "not_organiser", 403
    NOT_CREATOR = "not_creator", 403
    NOT_SEATED = "not_seated", 403
    READ_ONLY = "read_only_token", 403
    INVITE_NEEDED = "invite_needed", 403
    WRONG_INVITE_CODE = "wrong_invite_code", 403
    REMOVED = "removed", 403
    WRONG_PASSWORD = "wrong_password", 403
    SIGN_UP_FIRST = "sign_up_first", 403
    PLAY_IT_FIRST = "play_it_first", 403
    NOT_FOUND = "not_found", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    NAME_TAKEN = "name_taken", 409
    SLUG_TAKEN = "slug_taken", 409
    KEY_REUSED = "idempotency_key_reused", 409
    LAST_ORGANISER = "last_organiser", 409
    SEASON_CLASH = "season_clash", 409
    CANNOT_MERGE = "cannot_merge", 409
    HAS_RESULTS = "has_results", 409
    CANNOT_VOID = "cannot_void", 409
    IMPORT_NOT_READY = "import_not_ready", 409
    SIMILAR_RESULTS = "similar_results", 409
    HAS_MOVES = "has_moves", 409
    TOURNAMENT_NOT_RUNNING = "tournament_not_running", 409
    SETTING_FIXED = "setting_fixed", 409
    ENTRIES_CLOSED = "entries_closed", 409
    TOO_FEW_PLAYERS = "too_few_players", 409
    ROUND_NOT_OVER = "round_not_over", 409
    NO_SUCH_ROUND = "no_such_round", 409
    TABLE_OVER = "table_over", 409
    NO_FREE_SEAT = "no_free_seat", 409
    MATCH_NOT_STARTED = "match_not_started", 409
    MATCH_STARTED = "match_started", 409
    MATCH_NOT_OVER = "match_not_over", 409
    MATCH_OVER = "match_over", 409
    NO_REVIEW = "no_review", 409
    REVIEW_FAILED = "review_failed", 409
    NO_HINT = "no_hint", 409
    ANSWERED = "answered", 409
    AWAY = "away", 409
    RESIGNED = "resigned", 409
    DEAL_OVER = "deal_over", 409
    NOT_YOUR_TURN = "not_your_turn", 409
    TURN_USED = "turn_used", 409
    TURN_IN_FUTURE = "turn_in_future", 409
    GONE = "gone", 410
    CHANGED = "changed", 412
    TOO_LARGE = "too_large", 413
    NOT_JSON = "not_json", 415
    ILLEGAL_MOVE = "illegal_move", 422
    BAD_SEATING = "bad_seating", 422
    VACATION_SPENT = "vacation_spent", 422
    TOO_MANY = "too_many", 422
    NOT_DELIVERED = "not_delivered", 422
    TOO_FAST = "too_fast", 429
    TOO_MANY_WAITING = "too_many_waiting", 429
    SERVER_ERROR = "server_error", 500
    UNAVAILABLE = "unavailable", 503

    def __init__(self, slug: str, status: int) -> None:
        self.slug = slug
        self.status = status


class Refusal(Exception):
    """A request that changed nothing, and a sentence that tells its sender why."""

    def __init__(self, code: Code, detail: str, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.headers = {} if retry_after is None else {"Retry-After": str(retry_after)}


class Malformed(Refusal):
    """The input has the wrong shape, whatever the position."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.MALFORMED, detail)


class MissingOrPrivate(Refusal):
    """One answer for both, so that outsiders learn nothing. A login may be all that is lacking."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.NOT_FOUND, detail)


class NotAuthenticated(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_AUTHENTICATED, "Send a token, as “Authorization: Bearer TOKEN”.")


class Illegal(Refusal):
    """The event is well formed, but the rules forbid it here."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.ILLEGAL_MOVE, detail)
