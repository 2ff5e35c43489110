import errno
import gc
import html
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

import dicebook
from dicebook import command
from dicebook.command import kernel, main
from dicebook.progress import QUIET

pytestmark = [pytest.mark.usefixtures("small_book"), pytest.mark.slow]


def said(report):
    return html.unescape(re.search("You said <span[^>]*>([^<]*)<", Path(report).read_text())[1])


@pytest.fixture
def no_open_socket(recwarn):
    yield
    gc.collect()
    assert not [each.message for each in recwarn if "zmq" in str(each.message)]


def test_list_shows_parameters_defaults_and_help(capsys):
    assert main(["list"]) == 0
    assert re.match(r"echo: Echo\n +word = 'six # sided' +what to say\n", capsys.readouterr().out)


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"dicebook {dicebook.__version__}\n"


def test_values_are_read_as_the_parameters_types(no_open_socket):
    settings = ["-p", "word", "007", "-p", "times", "1e3", "-p", "share", "-2", "-p", "loud", "Yes"]
    assert main(["run", "echo", *settings]) == 0
    assert said("echo.html") == "('007', 1000, -2.0, True)"


def test_a_report_is_one_file_in_which_a_users_words_stay_text():
    word = '-<script>alert("x")</script> $a$ *b* `c` {d} \\n é'
    Path("random.py").write_text("raise SystemExit('The user has a file of this name.')")
    Path("dicebook.py").write_text("raise SystemExit('And of this.')")
    assert main(["run", "echo", "-p", "word", word, "-o", "out {1}.html"]) == 0
    report = Path("out {1}.html").read_text()
    assert said("out {1}.html") == repr((word, 1, 0.5, False))
    assert ">my folder<" in report
    assert report.count("<math") == 1
    assert "</math>.</span> See <em>Echo</em> (in the book) for a proof." in report
    assert not re.search(r'<script|(src|href)="(?!data:)', report)


def test_a_notebook_holds_the_values_and_the_outputs():
    assert main(["run", "echo", "--parameter", "times", "3", "--output", "out.ipynb"]) == 0
    notebook = nbformat.read("out.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert "times = 3" in notebook.cells[2].source
    assert "You said" in notebook.cells[3].outputs[0].data["text/markdown"]


def test_results_are_written_with_every_parameter():
    assert main(["run", "echo", "-p", "times", "3", "-o", "results.json"]) == 0
    assert json.loads(Path("results.json").read_text()) == {
        "format": 1,
        "parameters": {"word": "six # sided", "times": 3, "share": 0.5, "loud": False},
        "results": {"twice": 6, "halves": [0.25, 0.25], "word": "SIX # SIDED", "nothing": None}
        | {"product": 3333, "exercise_1": "It makes 3333, <&>."},
    }


@pytest.mark.parametrize("file", ["copy.html", "copy.ipynb"])
def test_a_students_copy_holds_the_task_and_no_answer(file):
    assert main(["run", "echo", "--no-solutions", "-p", "times", "7", "-o", file]) == 0
    copy = Path(file).read_text()
    assert "by 1,111" in copy and "times = 7" in copy
    assert not re.search("7777|product|It makes|solution", copy)
    if file.endswith(".ipynb"):
        notebook = nbformat.reads(copy, as_version=4)
        nbformat.validate(notebook)
        last = notebook.cells[-1]
        assert (last.cell_type, last.source, last.outputs, last.metadata) == ("code", "", [], {})


def test_a_readers_report_has_their_title_and_nothing_that_is_only_for_the_book():
    subject = "<b>2*d6*</b> \\1 $a$ #"
    assert main(["run", "echo", "-p", "word", subject, "-p", "loud", "yes"]) == 0
    page = BeautifulSoup(Path("echo.html").read_text(), "html.parser")
    assert [each.text for each in page.select("title, h1")] == [f"Echo: {subject}"] * 2
    assert "worked example" not in page.text and "Results" not in page.text
    assert not Path("example ran").exists()


def test_long_work_shows_progress_outside_the_report(monkeypatch, capfd):
    monkeypatch.delenv(QUIET)
    assert main(["run", "echo", "-p", "word", "long", "-o", "out.ipynb"]) == 0
    assert "3.00/3.00" in capfd.readouterr().err
    assert "3.00/3.00" not in Path("out.ipynb").read_text()


def test_a_failed_write_names_its_file(monkeypatch, capfd):
    def full_disk(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    assert main(["run", "echo", "-o", "mine.html"]) == 1
    assert capfd.readouterr().err.startswith("dicebook: mine.html: No space left on device.")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ecko", "There is no notebook 'ecko'. Did you mean 'echo'?"),
        ("echo -p tiems 2", "There is no parameter 'tiems'. Did you mean 'times'?"),
        ("echo -p times 2.5", "times must be a whole number"),
        ("echo -p times inf", "times must be a whole number"),
        ("echo -p times 1,5", "times must be a whole number"),
        ("echo -p share nan", "share must be a number"),
        ("echo -p share 95%", "share must be a number"),
        ("echo -p loud perhaps", "loud must be true or false"),
        ("echo -p times 1 -p times 2", "times is set twice"),
        ("echo -o echo.pdf", "must end in .html or .ipynb"),
        ("echo --no-solutions -o key.json", "is an .html page or an .ipynb notebook"),
        ("echo -o nowhere/echo.html", "There is no folder nowhere"),
        ("echo -o .", "is a folder"),
        ("echo -p word echo.html", "echo.html is a file that the run reads"),
    ],
)
def test_a_mistake_is_refused_before_the_run(arguments, message, capfd):
    check_failure(arguments, message, capfd)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("advice", "dicebook: Try -p times 2."),
        ("huge", "dicebook: The exact chances would take"),
        ("fault", "dicebook: echo could not finish. ZeroDivisionError"),
        ("crash", "Python ended while it ran echo"),
    ],
)
def test_a_run_that_fails(word, message, capfd, no_open_socket):
    assert "more rolls" not in check_failure(f"echo -p word {word}", message, capfd)


def check_failure(arguments, message, capfd):
    """One message is printed, which is returned, and the earlier report stays."""
    Path("echo.html").write_text("earlier")
    assert main(["run", *arguments.split()]) == 1
    printed = capfd.readouterr().err
    assert message in printed.splitlines()[0]
    assert printed.count("dicebook: ") == 1
    assert "Traceback" not in printed
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"echo.html": "earlier"}
    return printed


def test_a_kernel_that_dies_as_it_starts_gives_one_message(monkeypatch, capfd):
    monkeypatch.setattr(kernel, "_OPTIONS", ("--version",))  # it answers that, and ends
    assert main(["run", "echo"]) == 1
    printed = capfd.readouterr().err
    assert "could not be started" in printed and "Traceback" not in printed


def test_a_kernel_on_tcp_is_encrypted_and_gives_no_warning(monkeypatch, capfd):
    monkeypatch.setattr(kernel, "_LONGEST_SOCKET_PATH", 0)  # as on Windows
    with kernel.running_kernel({}) as started:
        connection = json.loads(Path(started.connection_file).read_text())
    assert connection["transport"] == "tcp" and connection["curve_secretkey"]
    assert main(["run", "echo"]) == 0
    assert capfd.readouterr().err == ""


def test_importing_the_command_disables_no_package():
    program = """
import sys
from dicebook.command import build, main, run, sweep
main(["list"])
sys.exit(", ".join(name for name, module in sys.modules.items() if module is None) or 0)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("line", "status"), [("--help", 0), ("list", 0), ("run nothing", 1), ("run", 2)]
)
def test_the_exit_status_of_a_process(line, status):
    done = subprocess.run([sys.executable, "-m", "dicebook", *line.split()], capture_output=True)
    assert done.returncode == status
    assert list(Path().iterdir()) == []


def test_missing_notebook_tools_are_named(monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda tool: tool != "papermill")
    assert main(["run", "echo"]) == 1
    assert re.search(r"papermill.*dicebook\[notebooks\]", capsys.readouterr().err)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(
    "stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.release)]
)
@pytest.mark.parametrize("arguments", ["run echo", "build", "sweep echo -p times 1"])
def test_an_interruption_leaves_the_earlier_report_and_no_kernel(small_book, stop, arguments):
    Path("echo.html").write_text("earlier")
    source = small_book / "notebooks" / "echo.py"
    source.write_text(source.read_text().replace("six # sided", "wait"))
    program = f"""
import sys
from pathlib import Path
from dicebook.command import chapters, main
chapters.NOTEBOOKS = Path({str(small_book / "notebooks")!r})
sys.exit(main({arguments.split()}))
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as run:
        while not (Path("started").exists() and Path("started").read_text()):
            assert run.poll() is None
            time.sleep(0.1)
        run.send_signal(stop)
        assert (
            run.communicate(timeout=60)[1] == b"dicebook: stopped. Earlier output is as it was.\n"
        )
    assert run.returncode == 130
    assert Path("echo.html").read_text() == "earlier"
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("started").read_text()), 0)
