"""Which phones are in, and until when. A function that changes that gives settings to store."""

import hashlib
import hmac
import secrets
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import count

from scorekeeper.analysis.records import DAWN, night_of
from scorekeeper.errors import Refused, Unknown
from web.settings import Changes, Phone, Settings

MOST_PHONES = 100
AT_LEAST = timedelta(hours=2)  # so that nobody is let in for the last minutes before dawn
KINDS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Macintosh": "Mac or iPad"}


def evenings_end() -> datetime:
    tomorrow = night_of(datetime.now(UTC) + AT_LEAST) + timedelta(1)
    return (datetime.combine(tomorrow, time()) + DAWN).astimezone(UTC)


def is_code(given: str, settings: Settings) -> bool:
    """Whether `given` is the secret of this evening's code."""
    right = hmac.compare_digest(given.encode(errors="replace"), settings.secret.encode())
    return right and _code_stands(settings)


def any_expected(settings: Settings) -> bool:
    """Whether any phone could still get in."""
    return _code_stands(settings) or any(each.is_in for each in settings.phones)


def phone_with(token: str, settings: Settings) -> Phone | None:
    """The phone that was given this cookie, while it is in."""
    key = _hashed(token)
    return next((each for each in settings.phones if each.key == key and each.is_in), None)


def phone_by_id(phone_id: str, settings: Settings) -> Phone | None:
    return next((each for each in settings.phones if each.id == phone_id and each.is_in), None)


def inviting(settings: Settings) -> Changes:
    return {} if _code_stands(settings) else _new_code()


def entering(token: str, user_agent: str, settings: Settings) -> Changes:
    kind = next((kind for word, kind in KINDS.items() if word in user_agent), "Phone")
    changes = _letting_in(token, kind, not settings.guests_watch_only, settings)
    stopped = [changes["phones"][-1].id] * settings.guests_watch_only
    return changes | {"stopped_phones": settings.stopped_phones + stopped}


def tv_entering(token: str, settings: Settings) -> Changes:
    return _letting_in(token, "TV", False, settings)


def _letting_in(token: str, kind: str, plays: bool, settings: Settings) -> Changes:
    others = [each for each in settings.phones if each.is_in]
    if len(others) >= MOST_PHONES:
        raise Refused(f"{MOST_PHONES} phones are in already. Ask the host for a new code.")
    names = (f"{kind} {number}" for number in count(1))
    name = next(name for name in names if all(each.name != name for each in others))
    now = datetime.now(UTC)
    phone = Phone(secrets.token_hex(4), name, _hashed(token), now, evenings_end(), plays)
    return {"phones": [*others, phone]}


def marking(phone_id: str, plays: bool | None, family: bool | None, settings: Settings) -> Changes:
    """Changes whether a phone plays and is the family's. None leaves a choice as it is.

    A phone that is no longer the family's stays in for the evening.
    """
    was = _known(phone_id, settings)
    now = replace(
        was,
        plays=was.plays if plays is None else plays,
        family=was.family if family is None else family,
        until=evenings_end() if was.family else was.until,
    )
    stopped = [each for each in settings.stopped_phones if each != was.id or plays is None]
    return {"phones": [now if e is was else e for e in settings.phones], "stopped_phones": stopped}


def all_watching(watch_only: bool, settings: Settings) -> Changes:
    """Switching it off lets only those play again whom it stopped, and not a TV or a watcher."""
    stopped = {*settings.stopped_phones, *(each.id for each in settings.phones if each.plays)}
    phones = [replace(e, plays=e.id in stopped and not watch_only) for e in settings.phones]
    return {
        "guests_watch_only": watch_only,
        "phones": phones,
        "stopped_phones": sorted(stopped) * watch_only,
    }


def removing(phone_id: str, settings: Settings) -> Changes:
    """Removes a phone, and changes the code so that it cannot come back. The others stay in."""
    gone = _known(phone_id, settings)
    return {"phones": [each for each in settings.phones if each is not gone]} | _new_code()


def without_guests(settings: Settings) -> Changes:
    return {"phones": [each for each in settings.phones if each.family]} | _new_code()


def _new_code() -> Changes:
    return {"secret": secrets.token_urlsafe(16), "secret_until": evenings_end()}


def _code_stands(settings: Settings) -> bool:
    until = settings.secret_until
    return bool(settings.secret and until and datetime.now(UTC) < until)


def _known(phone_id: str, settings: Settings) -> Phone:
    if not (phone := phone_by_id(phone_id, settings)):
        raise Unknown("That phone is no longer in. It can scan the code again.")
    return phone


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
