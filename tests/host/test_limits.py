import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kfdsl.host.limits import USUAL_LIMITS, Rate
from kfdsl.host.links import HOST
from kfdsl.host.visitor import TOO_SLOW, Visitor
from tests.folders import ROOT

POLICY, TOO_BIG, TRY_LATER = 1008, 1009, 1013


def test_tables(served):
    host = served.start(tables=1).host_page()
    players = [{"name": "Ann"}, {"name": "Bob"}]
    host.ask("new", players=players)
    assert "at most 1 tables" in host.refusal("new", players=players)


def test_connections_in_all_and_to_one_link(served):
    ann, bob, watch = served.start(connections=3, connections_a_link=2).links(served.record("human", "human"))
    windows = [served.page(ann), served.page(ann)]
    assert served.knock(ann).close_code() == TRY_LATER
    windows.append(served.page(bob))
    late = served.socket(watch)
    with pytest.raises(ConnectionClosed, match="too many connections"):
        late.recv(60)
    assert all(page.now() for page in windows)


def test_a_connection_that_gives_no_key_is_closed(served):
    silent = served.socket(f"{served.start(seconds_to_join=0.01).host.url}/")
    with pytest.raises(ConnectionClosed, match=str(POLICY)):
        silent.recv(60)


def test_the_rate_of_messages_and_of_joining(served):
    link = served.start(messages_a_second=0, joins_a_second=0, burst=2).host.another_host_link()["link"]
    page = served.page(link)
    assert page.ask("ping") == page.ask("ping") == {}
    page.send("ping")
    assert page.close_code() == POLICY
    assert served.page(link) and served.knock(link).close_code() == TRY_LATER


def test_a_rate_recovers_with_time(monkeypatch):
    now = 0
    monkeypatch.setattr("kfdsl.host.limits.monotonic", lambda: now)
    rate = Rate(per_second=2, burst=3)
    assert [rate.allows_one() for _ in range(4)] == [True, True, True, False]
    now = 0.5
    assert [rate.allows_one() for _ in range(2)] == [True, False]


def test_a_message_that_is_too_long_or_unreadable_closes_only_its_own_page(served, caplog):
    link = served.start().links(served.record("human", "human"))[0]
    staying = served.page(link)
    unreadable = ["", "[" * 4000, '{"id": 1}', '{"id": 1, "do": "look", "step": "x"}', b"\x00"]
    for message, code in [
        ("x" * (USUAL_LIMITS.message_bytes + 1), TOO_BIG),
        *((m, POLICY) for m in unreadable),
    ]:
        page = served.page(link)
        page.socket.send(message)
        assert page.close_code() == code
    assert staying.ask("look", step=-(10**30))["view"]["step"] == 0 and not caplog.text


def test_a_page_that_does_not_read_is_dropped():
    visitor = Visitor("", HOST, most_unread=2)
    for _ in range(5):
        visitor.send({})
    assert (visitor.outbox.get_nowait(), visitor.outbox.empty()) == (TOO_SLOW, True)


def test_another_sites_page_cannot_connect(served):
    with pytest.raises(InvalidStatus, match="403"):
        served.socket(f"{served.start().host.url}/", origin="https://elsewhere.example")


def test_the_manual_states_the_limits():
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8").partition("## Limits")[2].partition("\n## ")[0]
    assert all(f" {value:,} " in manual for value in vars(USUAL_LIMITS).values())
