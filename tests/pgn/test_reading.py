import io

import pytest

from kingsafe import ChessError, Variant, pgn
from kingsafe.pgn.scanner import MAX_GAME_BYTES, MAX_VARIATION_DEPTH

pytestmark = pytest.mark.memory

NEXT = '[Event "Next"]\n\n1. c4 {fine} *\n'


def sans(record):
    return " ".join(node.san() for node in record.root.mainline())


def only(text, **options):
    (record,) = pgn.parse(text, **options)
    assert record.errors == []
    return record


@pytest.mark.parametrize(
    ("movetext", "moves"),
    [
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. 0-0 0-0 0-1", "g3 g6 Bg2 Bg7 Nf3 Nf6 O-O O-O"),
        ("1. d4 Z0 2. c4 -- 3. Nc3 *", "d4 -- c4 -- Nc3"),
        ("1. e4 e5 2. ♘f3 ♞c6 *", "e4 e5 Nf3 Nc6"),
        ("1. d4 +/= 1....d5 = 2. c4 2. .. e6 *", "d4 d5 c4 e6"),
        ("1.d4± 1…d5 2.\u00a0c4!?+- e6= ½\u2013½", "d4 d5 c4 e6"),
        ("1. d4 {solid; slow} d5 ; 2. e4 {\n2. c4", "d4 d5 c4"),
        ("1. e2-e4 d7d5 2. e4xd5 Qd8:d5", "e4 d5 exd5 Qxd5"),
        (
            "1 e4 a6 2 e5 d5 3 exd6 e.p. c5 4 dxe7 c4 5 exd8Q+",
            "e4 a6 e5 d5 exd6 c5 dxe7 c4 exd8=Q+",
        ),
        (
            "1. e4 a6 2. e5 d5 3. exd6ep c5 4. dxe7 c4 5. exd8(N)",
            "e4 a6 e5 d5 exd6 c5 dxe7 c4 exd8=N",
        ),
        ("e4 e5 Nf3", "e4 e5 Nf3"),
        ("1.e4e5 2.Nf3Nc6 3.Bb5a6", "e4 e5 Nf3 Nc6 Bb5 a6"),
        ("1.e4e52.Nf3Nf63.Bc4!Bc54.O-OO-O5.d4exd41-0", "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O d4 exd4"),
        ("1.f3 e5 2.g4 Qh4#0-1", "f3 e5 g4 Qh4#"),
        ("1. c4 c62. Nc3", "c4 c6 Nc3"),
        ("1. e2e4, e5. 2. Nf3 , Nc6+. 1/2-1/2.", "e4 e5 Nf3 Nc6"),
        ("1.e4...e5 2.<> d5 3. d4 <>", "e4 e5 -- d5 d4 --"),
        ("1. e4 N e5 2. g3 D Nf6 N 3. a3N (3. a4) a6", "e4 e5 g3 Nf6 a3 a6"),
        ("1. e4\n% 1... c5\ne5 {a { is text} *\x1a", "e4 e5"),
        ('1. e4 {from\n[FEN "8/8"]\nwe know} e5 (1... c5 1-0) 2. Nf3', "e4 e5 Nf3"),
    ],
)
@pytest.mark.parametrize("tags", ["", '[Event "A"]\n', '[Event "A"] [Site "B"] '])
def test_ways_of_writing_moves(tags, movetext, moves):
    assert sans(only(tags + movetext)) == moves


@pytest.mark.parametrize(
    ("movetext", "moves", "column", "cause"),
    [
        ("1. e4 e5 2. Sf3 Sc6 *", "e4 e5", 13, "language"),
        ("1. d4 d5 2. Ke3 Nf6 3. Nf3 *", "d4 d5", 13, "king on e1 cannot move to e3"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "d4 d5 Nf3 Nf6", 24, "Nbd2 or Nfd2"),
        ("1. d4 {plan {sharp} e5 later} *", "d4", 7, "nest"),
        ("1. d4 } d5 *", "d4 d5", 7, "closes no comment"),
        ("1. d4 {unclosed d5 *", "d4", 7, "not closed"),
        ("1. e4 {unclosed e5 2. Nf3 {fine} Nc6 *", "e4", 7, "not closed"),
        ("1. e4 (1. d4 d5 e5 *", "e4", 17, "2. e5"),
        ("1. e4 (1. d4 d5 *", "e4", 7, "never closed"),
        ("1. e4 ) e5 *", "e4 e5", 7, "closes no variation"),
        ("1. e4 (1. d5 (1. c4) {)}) e5 *", "e4 e5", 11, "d5"),
        ("1. e4 e5 2. N f3 *", "e4 e5", 13, "not a move"),
        ("1. e4 e5 2... Nf3 *", "e4 e5", 15, "White's"),
        ("1. e4 e5 2. Nf3 3. d5 *", "e4 e5 Nf3", 20, "missing"),
        ("1. e4 e5 (2. d5) *", "e4 e5", 14, "missing"),
        ("1. e4 e5 2.", "e4 e5", 10, "cut short"),
        ("2. d4 d5 *", "", 1, "start at 1"),
        ("1. e4 d5 2. exe5 *", "e4 d5", 13, "e5"),
        ("1. 5254 5755 *", "", 4, "not a move"),
        ("1. e4 $999 e5 *", "e4 e5", 7, "255"),
        ("1. e4 1-0 e5 2. Nf3", "e4", 11, "after the game's result"),
        ("(1. d4 {)}) 1. e4 e5 *", "e4 e5", 1, "must follow"),
        ("1. e4 N f6 *", "e4", 7, "could be a piece"),
        ("1. e4 ∆e5 *", "e4", 7, "only an idea"),
        ("1. e4 /\\ e5 *", "e4", 7, "only an idea"),
        ("1. e4∆e5 *", "", 4, "not a move"),
        ("1. e3e5 e7e6 *", "", 4, "no piece"),
        ("1. e4e4 *", "", 4, "e4"),
        ("1. e4 e5-- *", "e4", 7, "not a move"),
        ("{é♞} 1. e5 *", "", 9, "pawn"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_fault_is_located_and_costs_only_its_own_game(movetext, moves, column, cause, newline):
    bad, good = pgn.parse(f'[Event "A"]\n\n{movetext}\n{NEXT}'.replace("\n", newline))
    (error,) = bad.errors
    assert (sans(bad), error.line, error.column) == (moves, 3, column)
    assert cause in error.message
    assert (good.tags["Event"], sans(good), good.errors, good.line) == ("Next", "c4", [], 4)


@pytest.mark.parametrize(
    "text",
    [
        '[Event "A"]\n[Site "S"]\n\n1. d4 *\n[Event "B"]\n\n1. c4 *\n',
        '\n\n[Event "A"]\n\n[Site "S"]\n\n\n1.\n\nd4\n\n\n[Event "B"]\n1. c4',
        '[Event "A"][Site "S"] 1. d4 [Event "B"] 1. c4',
        '\ufeff[Event "A"]\n[Site "S"]\n1. d4 *\n\ufeff[Event "B"]\n1. c4 *',
        'Games with 1. e4\n=====\n[Event "A"][Site "S"]\n1. d4 *\n\nRound two\n[Event "B"]\n1. c4',
        '{Note\n1. e4}\n; more\n[Event "A"]\n; c\n[Site "S"]\n1. d4\n[Event "B"]\n1. c4',
        '[Event "A"]\xa0\n\xa0\n{a\nb}\u2028[Site "S"]\n1. d4 *\n"Big" a1\n[Event "B"]1. c4',
        '[ event  "A" ]\n[Site “S”]\n1. d4 * {over}\n[Event "B"]\n1. c4',
    ],
)
def test_layouts(text):
    games = [(record.tags, sans(record), record.errors) for record in pgn.parse(text)]
    assert games == [({"Event": "A", "Site": "S"}, "d4", []), ({"Event": "B"}, "c4", [])]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 * 1. d4 d5 *",
        "1 e4 e5\n\n1 d4 d5",
        "My games\n1. e4 e5\n1. d4 d5",
        '[Event "A"]\n1. e4 e5 1-0\n\n1. d4 d5',
    ],
)
def test_games_without_tags_are_not_run_together(text):
    assert [(sans(record), record.errors) for record in pgn.parse(text)] == [
        ("e4 e5", []),
        ("d4 d5", []),
    ]


def test_games_with_tags_only():
    records = pgn.parse('[Event "A"]\n[White "a"]\n[Event "B"]\n[White "b"]\n\n[White "c"]\n')
    assert [record.tags["White"] for record in records] == ["a", "b", "c"]


@pytest.mark.parametrize("text", ["", " \n", "{only a note}"])
def test_no_game(text):
    assert pgn.parse(text) == []


def test_what_is_not_pgn_is_an_error_not_an_empty_file():
    assert pgn.parse("Dear Sir,\nthis is a letter.")[0].errors


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (r'[Event "Club \"B\" \\ night"]', r'Club "B" \ night'),
        ('[Event "Club "B" [u12]"]', 'Club "B" [u12]'),
        (r'[Event "Cup \"]', "Cup \\"),
        (r'[Event "a \"] b"]', 'a "] b'),
    ],
)
def test_quotes_in_tags(line, value):
    assert only(f"{line}\n\n1. d4 *").tags == {"Event": value}


@pytest.mark.parametrize(
    "line", ["[Site Paris]", '[Site "Paris] [Round "1"]', '[Site "Paris]', '[White "b"]']
)
def test_a_bad_tag_is_reported_and_the_moves_still_read(line):
    (record,) = pgn.parse(f'[Event "A"]\n[White "a"]\n{line}\n[Black "c"]\n1. d4 *')
    assert ([error.line for error in record.errors], sans(record)) == ([3], "d4")


def test_a_bad_first_tag_belongs_to_its_own_game():
    first, second = pgn.parse('[Event "A"]\n1. d4 *\n\n[Event B]\n[Site "S"]\n1. c4 *')
    assert (first.errors, len(second.errors), sans(second)) == ([], 1, "c4")


def test_the_result():
    assert only("1. d4 ½-½").result == only('[Result "½-½"] 1. d4 *').result == "1/2-1/2"
    assert "Result tag" in pgn.parse('[Result "0-1"] 1. d4 1-0')[0].errors[0].message


@pytest.mark.parametrize(
    ("tags", "movetext", "variant"),
    [
        (
            '[Variant "Standard"][FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 31"]',
            "31... Kd7 32. Ra7+",
            "chess",
        ),
        ('[Variant "From Position"][fen "6k1/8/8/8/8/8/8/R5K1 w KQkq"]', "Ra8+", "chess"),
        ('[Variant "chess 960"][FEN "k7/8/8/8/8/8/8/5KR1 w G"]', "O-O", "chess960"),
        ('[Variant "Fischerandom"][FEN "k7/8/8/8/8/8/8/5KR1 w K"]', "O-O", "chess960"),
        ('[FEN "nnbbqrkr/pppppppp/8/8/8/8/PPPPPPPP/NNBBQRKR w KQkq"]', "Nb3", "chess960"),
        ('[Variant "Capablanca Chess"]', "1. Ab3 j5", "capablanca"),
        ('[Variant "Capablanca960"]', "1. Ab3", "capablanca960"),
        ('[FEN "8/8/8/8/8/8/p7/1N6 w - - 0 1"]', "1. Nc3 a1=Q", "chess"),
        ('[Variant "Mine"]', "1. Nc3", "mine"),
    ],
)
def test_first_positions(tags, movetext, variant):
    record = only(f"{tags}\n{movetext}", variants=[Variant("mine")])
    assert record.start().variant.name == variant
    assert record.moves


@pytest.mark.parametrize("tag", ['[Variant "Duck"]', '[FEN "8/8 w"]', "[FEN 4k3]"])
def test_a_game_with_no_known_start_has_an_error_and_no_moves(tag):
    bad, good = pgn.parse(f'[Event "A"]\n{tag}\n1. e4 *\n{NEXT}')
    assert ([error.line for error in bad.errors], bad.moves, sans(good)) == ([2], [], "c4")
    assert "1. e4 *" in str(bad)
    with pytest.raises(ChessError):
        bad.start()


@pytest.mark.parametrize(
    ("language", "movetext"),
    [
        ("de", "1. e4 e5 2. Sf3 De7 3. Lc4 Kd8 4. Tg1"),
        ("fr", "1. e4 e5 2. Cf3 De7 3. Fc4 Rd8 4. Tg1"),
        ("ru", "1. e4 e5 2. Кf3 Фe7 3. Сc4 Крd8 4. Лg1"),  # noqa: RUF001
    ],
)
def test_languages(language, movetext):
    assert sans(only(movetext, language=language)) == "e4 e5 Nf3 Qe7 Bc4 Kd8 Rg1"
    assert pgn.parse("1. Nf3", language=language)[0].errors


def test_clocks_and_evaluations_are_the_same_with_and_without_the_tree():
    record = only(
        "1. c4 {[%clk 0:02:59.4] [%eval 0.2,18]} (1. d4 {[%clk 9:00:00]}) 1... c5 {ok}"
        "{[%clk\n00:02:58][%eval #-3]} 2. a3 {[%clk soon]} *"
    )
    for _ in range(2):
        assert record.clocks == [179.4, 178.0, None]
        assert record.evaluations == [pgn.Evaluation(0.2, depth=18), pgn.Evaluation(mate=-3), None]
        assert [node.comment for node in record.root.mainline()] == ["", "ok", "[%clk soon]"]


def test_the_tree():
    root = only("{Start} 1. e4! $14 {a} ({Or} 1. d4 d5 (1... f5?)) (1. c4) e5 *").root
    king, queen, english = root.variations
    assert (root.comment, king.nags, king.comment) == ("Start", [1, 14], "a")
    assert (queen.starting_comment, english.san()) == ("Or", "c4")
    assert [(node.san(), node.nags) for node in queen.variations] == [("d5", []), ("f5", [2])]


def test_variations_nest_up_to_the_limit():
    for depth, errors in ((MAX_VARIATION_DEPTH, 0), (MAX_VARIATION_DEPTH + 1, 1), (100_000, 1)):
        first, _ = pgn.parse("1. e4 " + "(1. d4 " * depth + ")" * depth + f" *\n{NEXT}")
        assert len(first.errors) == errors


@pytest.mark.parametrize(
    "excess",
    ["\n1. e4 {" + "x\n" * (MAX_GAME_BYTES * 2 // 3), "".join(f'[T{n} ""]\n' for n in range(2000))],
    ids=["bytes", "tags"],
)
def test_an_oversized_game_is_refused_and_the_next_is_read(tmp_path, excess):
    text = f'[Event "A"]\n{excess}\n{NEXT}'
    (tmp_path / "big.pgn").write_text(text)
    big, good = pgn.read(tmp_path / "big.pgn")
    assert "A game has" in big.errors[0].message
    assert (sans(good), good.line) == ("c4", text.count("\n") - 2)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Game 1: 1. d4 d5\n2. c4 e6 *", ["d4 d5 c4 e6"]),
        ("Game 1: 1. d4 d5 2. c4 1-0\n\n1. e4 0-1", ["d4 d5 c4", "e4"]),
        (f"Repertoire: 1. e4 c5 2. Nf3\n\n{NEXT}", ["c4"]),
        ("1. E4 E5\n2. d4 d5", ["error"]),
        (f"1. P-K4 P-K4\n2. N-KB3 *\n\n{NEXT}", ["error", "c4"]),
        ("[White Ann]\n\n1. e4 *", ["error"]),
        ('[White "a"]\n1. e4 {oops\n[White "b"]\n1. d4 0-1', ["error", "d4"]),
    ],
)
def test_no_game_is_taken_for_a_title_or_a_comment(text, games):
    assert ["error" if record.errors else sans(record) for record in pgn.parse(text)] == games


@pytest.mark.parametrize("tags", ['[Result "*"]', '[Result "*"] [Variant "Atomic"]'])
@pytest.mark.parametrize(
    ("line", "games"),
    [
        ("1 d4 d5 2 c4 *", ["e4", "d4 d5 c4"]),
        ("1 P-K4", ["e4", "error"]),
        ("2 Nf3 Nc6", ["error"]),
        ("2 Open games", ["e4"]),
        ("1 - 0", ["e4"]),
    ],
)
def test_moves_whose_numbers_have_no_dots_are_no_heading(tags, line, games):
    *records, last = pgn.parse(f"{tags}\n1. e4 *\n\n{line}\n\n{NEXT}")
    assert ["error" if record.errors else sans(record) for record in records] == games
    assert sans(last) == "c4"


def test_a_game_with_tags_only_ends_at_the_blank_line():
    first, second = pgn.parse('[White "a"]\n\n[Event "c"]\n[White "d"]\n\n1. e4 *')
    assert (first.tags, second.tags) == ({"White": "a"}, {"Event": "c", "White": "d"})


def test_a_double_forfeit_is_not_castling():
    record = only('[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0')
    assert (len(record.moves), record.result) == (6, "*")
    assert '[Result "0-0"]' in str(record)


def test_notes_in_odd_places_are_kept():
    root = only("1. e4 ($142 1. d4) (⌓1. c4) 1-0 (time)").root
    assert [(node.nags, node.comment) for node in root.variations] == [
        ([], "(time)"),
        ([142], ""),
        ([142], ""),
    ]


@pytest.mark.parametrize(
    ("movetext", "moves", "comment"),
    [
        ("1. e4 {Or 1. d4\n{He chose this.} e5 2. Nf3", "e4 e5 Nf3", "Or 1. d4 {He chose this."),
        ("1. e4 {d4 {x} 1... e5", "e4 e5", "d4 {x"),
        ("1. e4 {d4 {x} 1. ... e5", "e4 e5", "d4 {x"),
        ("1 e4 {d4 {x} e7e5 $1 {9. a3} (1... c5 2. c3) 2 Nf3", "e4 e5 Nf3", "d4 {x"),
        ("1. e4 {a {b} and c5} e5 2. Nf3", "e4 e5 Nf3", "a {b} and c5"),
        ("1. e4 e5 (1... c5 {d4 {x} 2. c3) 2. Nf3", "e4 e5 Nf3", ""),
        ("1. e4 e5 2. {d4 {x} Nf3 Nc6 3. Bb5", "e4 e5 Nf3 Nc6 Bb5", ""),
        (
            '[FEN "4k3/8/8/8/8/8/8/R3K3 w - -"] 31. Ra2 {Ra3 {x} Kd7 32. Ra1',
            "Ra2 Kd7 Ra1",
            "Ra3 {x",
        ),
        # The `}` was forgotten. The moves after the next one are legal, but are not the next.
        ("1. e4 {unclosed e5 2. Nf3 {fine} Nc6 3. Bb5", "e4", None),
        ("1. e4 {unclosed e5 2. Nf3 {fine} 2... Nc6", "e4", None),
        ("1. e4 e5 (1... c5 {d4 {x} c3) 2. Nf3", "e4 e5", None),
    ],
)
def test_a_brace_in_a_comment_is_reported_and_passed_if_the_numbers_agree(movetext, moves, comment):
    (record,) = pgn.parse(f"{movetext} *")
    assert (sans(record), len(record.errors)) == (moves, 1)
    assert "nest" in record.errors[0].message
    if comment is not None:
        for game in (record, only(str(record))):
            assert (sans(game), " ".join(game.root.variations[0].comment.split())) == (
                moves,
                comment,
            )


def test_braces_are_passed_no_more_often_than_faults_are_explained():
    (record,) = pgn.parse("1. e4 " + "{d4 {x} " * 200 + "e5 2. Nf3 *")
    assert (sans(record), len(record.errors)) == ("e4", 101)


def test_a_number_that_is_too_far_off_confirms_no_comment():
    (record,) = pgn.parse("1. e4 " + "{d4 {x} " * 100_000 + "e5 2. Nf3 *")
    assert (sans(record), len(record.errors)) == ("e4", 1)


@pytest.mark.parametrize(
    ("written", "result"),
    [
        *[(each, "1-0") for each in ("1 - 0", "1- 0", "1 -0", "1 : 0", "1 \u2013 0.", "1\n-\n0")],
        *[(each, "0-1") for each in ("0 - 1", "0\xa0-\xa01", "0 \u2014 1")],
        *[
            (each, "1/2-1/2")
            for each in ("0.5 - 0.5", "0,5 : 0,5", "0,5-0,5", "½ - ½", "1/2 - 1/2")
        ],
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_result_with_spaces(written, result, gap):
    for tags in ("", f'[Result "{result}"]\n'):
        for moves in ("1. c4", f"1. c4 c5 (1... e5 {written}) 2. g3 g6"):
            record, following = pgn.parse(f"{tags}{moves}{gap}{written} {{over}}\n{NEXT}")
            assert (record.result, record.errors, following.errors) == (result, [], [])
            assert record.root.end().comment == "over"


def test_a_score_with_spaces_is_checked_as_any_result_is():
    assert "Result tag" in pgn.parse('[Result "0-1"] 1. d4 1 - 0')[0].errors[0].message
    assert only('[Result "0 - 0"] 0 - 0').result == only('[Result "+ : -"] + : -').result == "*"
    (record,) = pgn.parse("1. d4 1/2 - 0")
    assert (record.result, "nor a result" in record.errors[0].message) == ("*", True)


@pytest.mark.parametrize("mark", ["†", " †", "††", "‡", "†!", "ch", " ch", " mate"])
def test_older_marks_of_check(mark):
    assert sans(only(f"1. e4 d5 2. Bb5{mark} c6 *")) == "e4 d5 Bb5+ c6"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_game_without_tags_is_not_passed_over_with_the_one_before(newline):
    text = f'[Event "A"]\n\n1. e4 e5 *\n\n1. d4 d5 *\n\n{NEXT}'.replace("\n", newline)
    records = pgn.read(io.StringIO(text, newline=""), where=lambda tags: tags.get("Event") != "A")
    assert [*map(sans, records)] == ["d4 d5", "c4"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_is_named(encoding):
    raw = NEXT.encode(encoding)
    with pytest.raises(ChessError, match=f"UTF-16 with no byte-order mark.*{encoding}"):
        list(pgn.read(io.BytesIO(raw)))
    assert [*map(sans, pgn.read(io.BytesIO(raw), encoding=encoding))] == ["c4"]
