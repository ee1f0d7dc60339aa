"""Every student has one row, whichever site, form or mail program the hand-ins came through."""

import csv
import io
import json
import tarfile
import textwrap
from email.message import EmailMessage
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from coinrush_widget import Challenge, CoinRush, Game, lab, presets
from coinrush_widget.kit.keeping import KeptFile
from coinrush_widget.lab.classroom.sources import Reader
from coinrush_widget.rush.widget.games import BOARD_PLAYS, BoardPlay, from_code
from tests.lab.test_collect import CHALLENGE, finished, legend, zipped

A, B, C, D = (finished(None, care).to_code() for care in (2, 5, 8, 12))
SAM, OTHER_SAM = (finished("Sam", care).to_code() for care in (2, 12))
SAMPLES = Path(__file__).parents[1] / "samples"
NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "teach.ipynb"


def collect(hand_ins, **options):
    return lab.collect(hand_ins, challenge=CHALLENGE, progress=False, **options)


def roll(played, *columns):
    table = played.ranking()
    return sorted(table[["student", *columns]].to_numpy().tolist() if columns else table["student"])


def notes(played):
    return dict(roll(played, "note"))


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def workbook(*sheets):
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def mail(sender, body, day=1):
    message = EmailMessage()
    message["From"], message["Date"] = sender, f"{day} Mar 2026 10:00:00 +0000"
    message.set_content(body)
    return message


@pytest.mark.parametrize(
    ("jones", "patel", "expected"),
    [
        (
            "Sam Jones_11_assignsubmission_onlinetext_/onlinetext.html",
            "Sam Patel_12_assignsubmission_file_game.txt",
            [["Sam Jones", "11"], ["Sam Patel", "12"]],
        ),
        (
            "jonessam_11_text.html",
            "patelsam_LATE_12_98765_game-1.txt",
            [["jonessam", "11"], ["patelsam", "12"]],
        ),
        (
            "Week 3_sj1_attempt_2026-03-01-10-00-00.txt",
            "Week 3_sp2_attempt_2026-03-01-10-00-00_a.txt",
            [["sj1", "sj1"], ["sp2", "sp2"]],
        ),
        (
            "11-500 - Sam Jones - Mar 1, 2026 1000 AM/a.txt",
            "12-500 - Sam Patel - Mar 1, 2026 1005 AM - a.txt",
            [["Sam Jones", "11"], ["Sam Patel", "12"]],
        ),
        (
            "project_1_20231001_attempt_2026-03-01-10-00-00.txt",
            "project_1_20231002_attempt_2026-03-01-10-00-00_a.txt",
            [["20231001", "20231001"], ["20231002", "20231002"]],
        ),
        (
            "Week 3_a_lee_attempt_2026-03-01-10-00-00.txt",
            "Week 3_b_lee_attempt_2026-03-01-10-00-00.txt",
            [["a_lee", "a_lee"], ["b_lee", "b_lee"]],
        ),
        ("Maths/Sam J/a.txt", "Maths/Sam P/a.txt", [["Sam J/a", ""], ["Sam P/a", ""]]),
        ("Anna Weeks.txt", "Anna Rush.txt", [["Anna Rush", ""], ["Anna Weeks", ""]]),
        ("1/Emma.txt", "2/Emma.txt", [["1/Emma", ""], ["2/Emma", ""]]),
        ("w_3_1001_a.txt", "w_3_1002_b.txt", [["w_3_1001_a", ""], ["w_3_1002_b", ""]]),
    ],
)
def test_folders_and_files_tell_two_who_sign_alike_apart(jones, patel, expected):
    played = collect(zipped({jones: SAM, patel: OTHER_SAM}))
    assert roll(played, "id") == expected
    assert played.games["player"].tolist() == ["Sam", "Sam"]
    assert played.games["counted"].all()


def test_the_teacher_joins_by_folder_file_or_signature_as_advised():
    files = zipped({"all/Sam/1.txt": SAM, "all/Sam/2.txt": OTHER_SAM, "all/Bo/1.txt": f"{B} {C}"})
    played = collect(files)
    assert len(roll(played)) == 4
    first, second = repr(played).splitlines()[:2]
    assert first.endswith("student='file' joins them")
    assert second.endswith("tries: Sam/1 and Sam/2. If so, student='folder' joins them")
    assert roll(collect(files, student="folder"), "handed_in") == [["Bo", 2], ["Sam", 2]]
    assert roll(collect(files, student="file")) == ["Bo/1", "Sam/1", "Sam/2"]
    pasted = f"{SAM}\n{OTHER_SAM}"
    assert roll(collect(pasted)) == ["Sam (text, code 1)", "Sam (text, code 2)"]
    assert "student='signature'" in collect(pasted).remarks[0]
    assert roll(collect(pasted, student="signature")) == ["Sam"]


def test_nobody_is_advised_to_join_a_whole_class():
    for given in zipped({"all/Ada.txt": A, "all/Bo.txt": B}), zipped({"all.txt": f"{A} {B}"}):
        assert collect(given).remarks == []


@pytest.mark.parametrize(
    ("heading", "one", "other", "advice"),
    [
        ("Name,TA email,Email", "Ada,t@x.edu,a@x.edu", "Bo,t@x.edu,b@x.edu", None),
        ("Name,TA email", "Sam,t@x.edu", "Sam,t@x.edu", "'Name'"),
        ("First,Last", "Sam,Jones", "Sam,Patel", None),
        ("First,Last", "Sam,Jones", "sam,Jones", "['First', 'Last']"),
        ("First name,Last name", "Na,Li", "Li,Li", None),
        ("Name,Student ID", "Dan,3", "Jordan,3", "'Student ID'"),
        ("Student ID", "3", "3", "'Student ID'"),
        ("Name,Student ID", "Sam,n/a", "Sam,n/a", "'Name'"),
        ("Name,Student ID", "Sam,2.02E+11", "Sam,2.02E+11", "'Name'"),
        ("Name,ID,Email", "Sam,3,a@x.edu", "Sam,3,b@x.edu", "'ID'"),
        ("Email,Name,Name2", "t@x.edu,Ms Ng,Ada", "t@x.edu,Ms Ng,Bo", "'Email'"),
    ],
)
def test_rows_that_only_look_alike_stay_apart(heading, one, other, advice):
    played = collect(f"{heading},Code\n{one},{A}\n{other},{B}")
    assert played.games["counted"].tolist() == [True, True]
    assert played.remarks[0].endswith(f"student={advice} joins them") == bool(advice)


def test_a_row_that_fits_two_people_joins_neither():
    rows = f"Sam,3,a@x.edu,{A}\nSam,3,,{B}\n"
    assert roll(collect(f"Name,ID,Email,Code\n{rows}"), "handed_in") == [["Sam", 2]]
    assert len(roll(collect(f"Name,ID,Email,Code\n{rows}Sam,3,b@x.edu,{C}"))) == 3


def test_a_key_joins_only_within_its_dict_and_never_a_class():
    assert roll(collect({"Ada": [A, SAM], "ada": B})) == ["Ada (Ada, item 1)", "ada (ada)"]
    assert len(roll(collect([{"code": A}, {"code": B}]))) == 2
    assert roll(collect({"Monday": TABLE, "Friday": {"Di": D}})) == ["Ada", "Bo", "Cy", "Di"]


def test_games_under_different_names_in_one_hand_in_are_kept_apart():
    games = [finished("Ada", 2), finished("ada", 5), finished(None, 8)]
    assert roll(collect(games), "handed_in") == [["Ada", 3]]
    assert roll(collect([*games, finished("Bo", 12)])) == ["Ada", "Bo", "unsigned"]
    row = f"Name,ID,Code\nAda,7,{games[0].to_code()} {OTHER_SAM}"
    assert roll(collect(row), "id") == [["Ada", "7"], ["Sam", ""]]
    assert "handed in by Ada" in notes(collect(row))["Sam"]


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("What is your name?", "Bo Chen", ["Bo Chen", "", ""]),
        ("Name:", "Bo Chen", ["Bo Chen", "", ""]),
        ("Name,Your name,Teacher's name", "Bo Chen,Bo Chen,Ms Ng", ["Bo Chen", "", ""]),
        ("Timestamp,Email Address", "3/1/2026 10:00:00,b@x.edu", ["b@x.edu", "", "b@x.edu"]),
        ("Zeitstempel,Nutzername", "1.3.2026 10:00,b@x.edu", ["b@x.edu", "", "b@x.edu"]),
        ("序号,学生姓名,2、您的学号：", "1,李明,007", ["李明", "007", ""]),
        ("Nom,Prénom,Adresse de courriel", "Chen,Bo,b@x.fr", ["Bo Chen", "", "b@x.fr"]),
        ("Apellido(s),Nombre", "Muñoz,José", ["José Muñoz", "", ""]),
        ("Vor- und Nachname,Matrikelnummer", "Bo Chen,12", ["Bo Chen", "12", ""]),
        ("Last name,First name,ID number", "Chen,Bo,12.0", ["Bo Chen", "12", ""]),
        ("name,id,sis_id,section,section_id", "Bo Chen,4,S12,A,9", ["Bo Chen", "S12", ""]),
        ("Name,Name [Score],Name [Feedback]", "Bo Chen,-- / 0,Good", ["Bo Chen", "", ""]),
        (
            "ID,Start time,Completion time,Email,Name,Name2",
            "1,3/1/26 9:00,3/1/26 9:05,anonymous,,Bo Chen",
            ["Bo Chen", "", ""],
        ),
    ],
)
def test_headings(heading, cells, expected, tmp_path):
    played = collect(saved(tmp_path, "form.csv", f"{heading},Code\n{cells},{A}\n"))
    assert roll(played, "id", "email") == [expected]
    assert played.rejected.empty


TABLE = f"Name,Code\nAda,{A}\nBo,{B}\nCy,{C}\n"
WRAPPED = "\r\n".join(textwrap.wrap(B, 30))
SHARED = f"Coin Rush, Week 3\n🟩🟨🟥 1,200 points\n{A}"


def as_markup(row, cell):
    rows = (it.split(",") for it in TABLE.splitlines())
    return "".join(row.format("".join(map(cell.format, it))) for it in rows)


ODS = "application/vnd.oasis.opendocument.spreadsheet"
ODS_CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
ODS_ROWS = as_markup("<table:table-row>{}</table:table-row>", ODS_CELL)


def ods(rows):
    content = f'<table:table table:name="A">{rows}</table:table>'
    return zipped({"mimetype": ODS, "content.xml": content})


TABLES = {
    "sheet.ods": ods(ODS_ROWS),
    "example.csv": f"Such as {D}\n" + TABLE.replace("Code", f"Your code (like {D})"),
    "table.docx": zipped(
        {
            "[Content_Types].xml": "",
            "word/document.xml": as_markup("<w:tr>{}</w:tr>", "<w:tc><w:t>{}</w:t></w:tc>"),
        }
    ),
    "title.csv": f"Student results, week 3\n\n{TABLE}",
    "semicolons.csv": f"Name;Why;Code\nAda;a, b, c, d;{A}\nBo;e, f, g, h;{B}\nCy;i, j, k, l;{C}",
    "unicode.txt": TABLE.replace(",", "\t").encode("utf-16"),
    "quote.csv": TABLE.replace("Ada,", 'Ada,"'),
    "headless.csv": TABLE.removeprefix("Name,Code\n"),
    "cells.csv": f'Name,Code\nAda,"{SHARED}"\nBo,"{WRAPPED}"\nCy,{C.replace("-", "—")}',
    "page.html": as_markup("<tr>{}</tr>", "<td>{}</td>"),
    "form.xlsx": workbook(
        [["Week 3"], ["Name", "Code"], ["Ada", SHARED], ["Bo", WRAPPED], ["Cy", C]], [["Notes"]]
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_as_they_come(name, tmp_path):
    path = saved(tmp_path, name, TABLES[name])
    with path.open("rb") as file:
        for played in collect(path), collect(file):
            assert played.games["student"].tolist() == ["Ada", "Bo", "Cy"]
            assert [played.replay(it).to_code() for it in range(3)] == [A, B, C]
            assert played.rejected.empty


def test_a_table_without_a_file_and_a_letter_that_is_none():
    for given in TABLE, io.StringIO(TABLE), pd.read_csv(io.StringIO(TABLE), index_col="Name"):
        assert roll(collect(given)) == ["Ada", "Bo", "Cy"]
    assert roll(collect(f"My name is Sam, hello\nHere it is, {SAM}")) == ["Sam"]
    result = f"Coin Rush 🟩🟨\n700 points, name: Sam\n{SAM}"
    assert roll(collect(f"{result}\n\n{result}")) == ["Sam"]
    assert roll(collect(f"Name\tSam\nCode\t{SAM}")) == ["Sam"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["李明", "张明", "王芳", "刘洋"]),
        ("cp1252", ["José Muñoz", "Ada", "Bo", "Cy"]),
        ("cp1252", ["José Muñoz", "Zoë", "Ada", "Bo"]),
        ("shift_jis", ["山田太郎", "佐藤さくら", "鈴木", "高橋"]),
        ("cp1251", ["Иван Петров", "Мария", "Ольга", "Пётр"]),
    ],
)
def test_encodings(encoding, names, tmp_path):
    rows = "".join(f"{name},{code}\r\n" for name, code in zip(names, (A, B, C, D), strict=True))
    path = saved(tmp_path, "class.csv", f"Name,Code\r\n{rows}".encode(encoding))
    assert roll(collect(path)) == roll(collect(path, encoding=encoding)) == sorted(names)
    assert "encoding=" in repr(collect(path))
    assert "can't be read" in collect(path, encoding="utf-8").rejected["reason"][0]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zip_whose_names_have_no_marked_encoding(encoding):
    data = zipped(
        {
            "@" * len("李明".encode(encoding)) + ".txt": A,
            "#" * len("张明".encode(encoding)) + ".txt": B,
        }
    )
    for mark, name in (b"@", "李明".encode(encoding)), (b"#", "张明".encode(encoding)):
        data = data.replace(mark * len(name), name)
    assert roll(collect(data)) == ["张明", "李明"]


def test_a_copy_and_a_missing_game_have_rows_with_notes():
    rows = [["Name", "Code"], ["Ada", A], ["Bo", A], ["Cy", SAM], ["Dee", "it crashed"]]
    played = collect(workbook([*rows, ["Eve", B[:-5]]]))
    assert notes(played) == {
        "Ada": "same moves as a later hand-in (Bo)",
        "Bo": "same moves as an earlier hand-in (Ada)",
        "Cy": "a game is signed Sam; same moves as an earlier hand-in (Ada)",
        "Dee": "no game's code or record was found in it",
        "Eve": "the game's code is cut short; copy all of it",
    }
    assert played.rejected["source"].tolist() == ["file, row 5 (Dee)", "file, row 6 (Eve)"]


def test_a_student_without_a_game_has_no_rank_and_no_review():
    table = collect({"Dee": "It crashed.\n", "Ada": A}).ranking(review=True)
    marks = table.set_index("student")[["rank", "score", "skill", "luck", "accuracy"]]
    assert marks.loc["Ada"].notna().all()
    assert marks.loc["Dee"].isna().all()


def test_a_first_row_without_a_game_is_reported(tmp_path):
    played = collect(saved(tmp_path, "a.csv", f"Dee,I lost my code\nAda,{A}\nBo,{B}"))
    assert roll(played, "handed_in") == [["Ada", 1], ["Bo", 1], ["Dee", 0]]


def test_ids_tell_namesakes_apart_and_join_tries():
    rows = [
        ["Wei Zhang", 1001, A],
        ["Wei Zhang", 1002, B],
        ["wei  zhang", 1001, C],
        ["Ada", 1002, D],
    ]
    played = collect(workbook([["Name", "Student ID", "Code"], *rows]))
    expected = [["Ada", 1], ["Wei Zhang (1001)", 2], ["Wei Zhang (1002)", 1]]
    assert roll(played, "handed_in") == expected
    joined = collect(workbook([["Name", "Student ID", "Code"], *rows]), student="Student ID")
    assert notes(joined) == {"1001": "", "1002": "handed in as Wei Zhang and Ada"}


def test_what_only_looks_like_one_student_is_not_merged():
    assert roll(collect(zipped({"survey_2026_0301_final.csv": TABLE}))) == ["Ada", "Bo", "Cy"]
    one_id = f"Name,Student ID,Code\nSam Jones,1,{A}\nSam Patel,1,{B}"
    assert roll(collect(one_id)) == ["Sam Jones", "Sam Patel"]
    tutor = f"Name,Email of your tutor,Code\nAda,t@x.edu,{A}\nBo,t@x.edu,{B}"
    assert roll(collect(tutor)) == ["Ada", "Bo"]
    pasted = f"From: Ada <a@x.edu>\nSent: Monday\n\n{A}\n\nFrom: Bo <b@x.edu>\n\n{B}"
    assert roll(collect(pasted.encode())) == roll(collect(pasted)) == ["Ada", "Bo"]
    names = ["Ada", "Bo", "Cy", "Dee"]
    codes = "\n".join(finished(it).to_code() for it in names)
    assert roll(collect(bytes(mail("Teacher <t@x.edu>", codes)))) == names


def test_the_columns_are_shown_and_can_be_chosen(tmp_path):
    path = saved(tmp_path, "a.csv", f"Seat,Code\nx,{SAM}\ny,{OTHER_SAM}")
    assert "a.csv: no column says who handed in" in repr(collect(path))
    assert "'Seat', 'Code'" in repr(collect(path))
    assert roll(collect(path, student="seat")) == ["x", "y"]
    assert "named by 'Seat'" in collect(path, student="Seat").remarks[0]
    with pytest.raises(ValueError, match="the headings are 'Seat', 'Code'"):
        collect(path, student="Desk")


def test_mail_goes_by_its_sender():
    jones, patel = mail("Sam Jones <j@x.edu>", "Attached."), mail("李明 <l@x.edu>", f"你好 {SAM}")
    jones.add_attachment(OTHER_SAM.encode(), "application", "octet-stream", filename="game.txt")
    patel.add_alternative(f"<p>{SAM}</p>", subtype="html")
    messages = [jones, patel, mail("dee@x.edu", "It crashed.")]
    forwarded = mail("Teacher <t@x.edu>", "These came.")
    for it in messages:
        forwarded.add_attachment(it)
    mailbox = b"".join(b"From - Sun Mar  1 10:00:00 2026\n" + bytes(it) for it in messages)
    for given in [bytes(it) for it in messages], mailbox, bytes(forwarded):
        assert roll(collect(given), "email", "handed_in") == [
            ["Sam Jones", "j@x.edu", 1],
            ["dee@x.edu", "dee@x.edu", 0],
            ["李明", "l@x.edu", 1],
        ]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("v*/kept-board.json")))
def test_a_keep_file_gives_all_its_games(path):
    played = lab.collect(path, progress=False)
    plays = json.loads(path.read_text("utf-8"))["plays"]
    records = {json.dumps(it[key]) for it in plays for key in ("result", "record") if key in it}
    assert len(played.games) + len(played.rejected) == len(records)
    assert all("another challenge" in it or "rules" in it for it in played.rejected["reason"])


def test_a_game_that_was_only_opened_on_a_board_is_not_the_students(tmp_path):
    own, friends = finished(None, 2), finished("Bo", 12)
    plays = [
        BoardPlay.of(from_code(finished(None, 12).to_code(), presets.RUSH, None)),
        BoardPlay.of(friends),
        BoardPlay.of(own),
    ]
    played = collect(saved(tmp_path, "ada.json", KeptFile(BOARD_PLAYS).encode("", plays)))
    assert played.ranking()["score"].tolist() == [own.score]
    assert "not played there" in played.rejected["reason"][0]


def test_a_boards_keep_file_holds_the_own_game_after_a_friends_is_pasted(tmp_path):
    board, friends = CoinRush(CHALLENGE, keep=tmp_path / "ada.json"), finished(None, 12)
    while not board.game.over:
        board._session.on_deal()
    score = board.score
    board._session.on_open_code(friends.to_code())
    board.close()
    assert collect(tmp_path / "ada.json").ranking()["score"].tolist() == [score] != [friends.score]


QUOTES = {
    "plain": f"On Monday, Ms Ng wrote:\n> Such as\n> {D}",
    "html": f"<div>On Monday, Ms Ng wrote:<blockquote><p>{D}</p></blockquote></div>",
    "outlook": f"-----Original Message-----\nFrom: Ms Ng <n@x.edu>\nSent: Monday\n\n{D}",
}


@pytest.mark.parametrize("kind", QUOTES)
def test_a_quoted_example_is_nobodys_game(kind):
    ada = f"From: Ada <a@x.edu>\n\n{A}\n{QUOTES[kind]}"
    bo = bytes(mail("Bo <b@x.edu>", f"It crashed.\n{QUOTES[kind]}"))
    played = collect([ada, bo, f"{SAM}\n{QUOTES[kind]}"])
    assert roll(played, "handed_in") == [["Ada", 1], ["Bo", 0], ["Sam", 1]]
    assert "quoted" in notes(played)["Bo"]


def test_the_headings_example_is_nobodys_game():
    played = collect(f"Name,Code (such as {D})\nAda,{A}\nBo,{D}")
    assert roll(played, "handed_in") == [["Ada", 1], ["Bo", 0]]
    played = collect(workbook([[f"Such as {D}"], ["Name", "Code"], ["Ada", A], ["Bo", D]]))
    assert roll(played, "handed_in") == [["Ada", 1], ["Bo", 0]]
    assert "taken for an example" in repr(played)


def test_students_and_not_games_decide_the_challenge():
    old = [finished("Cy", care, Challenge(presets.RUSH, 1)).to_code() for care in range(4)]
    for given in [*old, A, B], {"Cy": old, "Ada": A, "Bo": B}:
        assert lab.collect(given).challenge == CHALLENGE


def test_a_far_cell_costs_nothing():
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(TABLE.splitlines()):
            sheet.write_row(number, 0, row.split(","))
        sheet.write_blank("XFD1048000", None, book.add_format({"bold": True}))
    far = (
        '<table:table-row table:number-rows-repeated="1047995"><table:table-cell/>'
        '</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="999"/>'
        f"{ODS_CELL.format('x')}</table:table-row>"
    )
    assert roll(collect(file.getvalue())) == ["Ada", "Bo", "Cy"]
    played = collect(ods(ODS_ROWS + far))
    assert roll(played) == ["Ada", "Bo", "Cy"]
    assert played.rejected["source"].tolist() == ["file, row 1048000"]


@pytest.mark.parametrize(("name", "mode"), [("all.tar.gz", "w:gz"), ("all.tar", "w")])
def test_a_kind_of_file_that_is_not_read_is_named(name, mode, tmp_path):
    with tarfile.open(tmp_path / name, mode) as archive:
        archive.add(saved(tmp_path, "ada.txt", A))
    assert f"it is a {name[3:]} file" in collect(tmp_path / name).rejected["reason"][0]


def test_a_document_that_is_a_zip_is_named_as_a_whole():
    pages = zipped({"Index/Document.iwa": b"\0\1", "preview.jpg": b"\xff\xd8"})
    (reason,) = collect(zipped({"Ada.pages": pages})).rejected["reason"]
    assert "it is a .pages file" in reason


def test_damage_to_a_zip_never_drops_a_student_in_silence():
    whole = zipped({"Ada.txt": "a", "Bo.zip": zipped({"b.txt": "b"}), "Cy.txt": "c"}, packed=False)
    damaged = [whole[:size] for size in range(4, len(whole), 9)]
    damaged += [whole[:at] + b"\x7f" + whole[at + 1 :] for at in range(4, len(whole))]
    for data in damaged:
        reader = Reader(None, None)
        assert len(reader.gather(data)) == 3 or reader.alarms


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_text_stays_text_in_a_gradebook(tmp_path):
    names = ["x;=1+1;", "=2", 'y\t"@3', "{=4}"]
    table = pd.DataFrame({"Name": names, "ID": ["007", "-1", "3", "4"], "Code": [A, B, C, "no"]})
    played = collect({"a\n=5": D, "form": table})
    played.save_gradebook(tmp_path / "marks.csv")
    for delimiter in ",;\t":
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [it for row in csv.reader(file, delimiter=delimiter) for it in row]
        assert not [it for it in cells if it.lstrip(' "').startswith(tuple("=+-@"))]
    played.save_gradebook(tmp_path / "marks.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "marks.xlsx")
    rows = book.get_sheet_by_index(0).to_python()
    assert sorted(it[:2] for it in rows[1:]) == roll(played, "id")
    assert rows[1][rows[0].index("score")] == played.games["score"].max()
    again = collect(tmp_path, student="file")
    assert again.rejected["reason"].tolist() == ["it is a gradebook"] * 2
    assert again.ranking().empty


def test_all_games_under_some_rules_in_their_order():
    games = [finished(None, 3 * seed, Challenge(presets.RUSH, seed)) for seed in (3, 1, 2)]
    given = [[*games, games[0], Game(presets.RUSH), Game()], SAM]
    played = lab.collect(given, rules=presets.RUSH, progress=False)
    assert played.games["seed"].tolist()[:4] == [3, 1, 2, 3]
    assert "other rules" in played.rejected["reason"][0]
    ax = played.plot_progress(bots=["tidy"], ax=Figure().subplots())
    assert legend(ax) == "item 1 Sam"
    level, own, _ = (list(it.get_ydata()) for it in ax.lines)
    assert own == [it.score for it in games]
    assert level[0] == lab.simulate(presets.RUSH, games=200).games["score"].median()
    sent = [bytes(mail("a@x.edu", it.to_code(), it.seed)) for it in games]
    assert lab.collect(sent, rules=presets.RUSH).games["seed"].tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="not both"):
        collect(games, rules=presets.RUSH)


def test_a_large_class_has_a_median_and_names_only_those_asked_for():
    played = collect({f"student {it}": [A, D] for it in range(7)} | {"Ada": [B, C, D]})
    ax = played.plot_progress("ada", bots=[], ax=Figure().subplots())
    median = next(it for it in ax.lines if it.get_label().startswith("median"))
    assert list(median.get_ydata()) == [Game.from_code(it).score for it in (A, D)]
    assert legend(ax).endswith("played Ada")


def test_a_gradebooks_row_is_one_review_under_any_rules():
    game = finished("Ada", 9, Challenge(presets.RUSH.replace(flying=False), 7))
    row, review = lab.collect(game).ranking(review=True).iloc[0], lab.review(game)
    parts = ["skill", "luck", "accuracy"]
    assert row[parts].tolist() == [round(getattr(review, it)) for it in parts]


@pytest.mark.parametrize("is_damaged", [True, False])
def test_the_teachers_notebook_shows_every_student(is_damaged, tmp_path, monkeypatch, capsys):
    rows = [f"Student {number}\t{A[:-5] if is_damaged else 'no'}" for number in range(65)]
    pasted = "\n".join(["Name\tCode", *rows, f"Ada\t{A[:-5] if is_damaged else A}"])
    shown, names = [], {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("IPython.display.display", lambda it: shown.append(it.data))
    monkeypatch.setattr(
        "coinrush_widget.lab.plots.frame.axes_or_new", lambda _: Figure().subplots()
    )
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if "## 7." in "".join(cell["source"]):
            break
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]).replace('pasted = """', f'pasted = """{pasted}'), names)
    assert [it.count("Student ") for it in shown] == [65, 65]
    assert ("No game counts yet" in capsys.readouterr().out) == is_damaged
    assert len(list(tmp_path.glob("gradebook*.xlsx"))) == 1
