"""Short ways to put records in, and to look at them."""

TOP = "rules: greed\nplayers: Ann, Bob\n"


def sent(host, moves, top=TOP, query=""):
    return host.ask(f"/api/import{query}", (top + moves.replace(";", "\n")).encode())


def imported(host, moves, top=TOP):
    answer = sent(host, moves, top)
    assert answer.status == 200, answer.json
    return answer.json["id"]


def load(host, elsewhere):
    return host.ask("/api/host/everything", elsewhere.ask("/api/host/everything").content).json[
        "said"
    ]


def totals(host):
    games = host.ask("/api/games").json["games"]
    return [[total for _, total in each["scores"]] for each in games if not each["deleted"]]


def notes(host, about="player=Ann"):
    listed = host.ask(f"/api/notes?{about}").json["notes"]
    return [each["text"] for each in listed if not each["removed"]]
