from kfdsl.cli.output.diagnostics import as_annotation, report, report_to_github
from kfdsl.cli.output.terminal import harmless
from kfdsl.support.diagnostics import Diagnostic, Span


def shown(capsys, line, start, end, message="wrong", help="mend it"):
    span = Span("harbour.yaml", 14, start, 14, end)
    report([Diagnostic("unknown-piece", message, span, help)], texts={"harbour.yaml": "\n" * 13 + line})
    return capsys.readouterr().err.splitlines()


def test_the_look(capsys):
    assert shown(
        capsys, "    use: produce 2 wod", 20, 23, 'there is no piece called "wod"', 'did you mean "wood"?'
    ) == [
        'error[unknown-piece]: there is no piece called "wod"',
        "  --> harbour.yaml:14:20",
        "   |",
        "14 |     use: produce 2 wod",
        '   |                    ^^^ did you mean "wood"?',
        "",
    ]


def test_wide_letters_do_not_shift_the_underline(capsys):
    assert shown(capsys, "港港 wod", 4, 7)[4] == "   |      ^^^ mend it"


def test_a_long_line_is_cut_around_the_underline(capsys):
    line, underline = shown(capsys, "x" * 5000 + "wod" + "x" * 5000, 5001, 5004)[3:5]
    assert len(line) < 140
    assert line.index("wod") == underline.index("^^^")


def test_a_file_cannot_command_the_terminal(capsys):
    lines = shown(capsys, "\x1b]0;title\x07 \u202e", 1, 2, "a\x1b]0;b\r", "\x9b\ud800")
    assert all(line.isprintable() for line in lines)


def test_an_annotation_is_one_line_with_its_signs_escaped():
    span = Span("a,b:c.yaml", 2, 3, 2, 5)
    annotation = as_annotation(Diagnostic("tab", "100%", span, "one\n::two", "warning"))
    place = "file=a%2Cb%3Ac.yaml,line=2,col=3,endColumn=5,endLine=2"
    assert annotation == f"::warning {place},title=tab::100%25%0Aone%0A::two"


def test_joiners_are_spelling_but_a_change_of_direction_is_not():
    assert harmless("👩\u200d🔧\u202e") == "👩\u200d🔧\ufffd"


def errors(count):
    return [
        Diagnostic("layout", "wrong ##[group]\n::stop", Span("a.yaml", line)) for line in range(1, count + 1)
    ]


def test_github_gets_a_count(capsys):
    report_to_github([*errors(2), Diagnostic("stray-tag", "odd", Span("a.yaml"), severity="warning")])
    annotations, count = capsys.readouterr()
    assert [line.split()[0] for line in annotations.splitlines()] == ["::error", "::error", "::warning"]
    assert count == "2 errors and 1 warning\n"


def test_the_log_lists_every_finding_if_github_would_hide_some(capsys):
    report_to_github(errors(12))
    lines = capsys.readouterr().err.splitlines()
    assert lines[:12] == [f"- a.yaml:{n}:1: error[layout]: wrong # #[group] ::stop" for n in range(1, 13)]
    assert lines[12].startswith("::notice title=kfdsl::12 errors")
    assert lines[13:] == ["12 errors"]
