"""What the page sends to a table in the studio."""


def send(studio, game, do=None, seat=None, log_mark="", **fields):
    return studio.ask(game, seat=seat, log_mark=log_mark, request=do and {"do": do, **fields})


def see(studio, game, step=None, **window):
    if step is None:
        return send(studio, game, **window)["view"]
    return send(studio, game, "look", step=step, **window)["answer"]["view"]


def refusal(studio, game, do, **fields):
    message = send(studio, game, do, **fields)
    assert "answer" not in message
    return message["message"]
