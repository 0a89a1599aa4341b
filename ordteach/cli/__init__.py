"""The `ordteach` command. Each command imports what it needs, so that --help is quick."""

import argparse
import gc
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from ordteach.cli import options
from ordteach.errors import DataError
from ordteach.files import unwritable
from ordteach.lab.course import copy_course
from ordteach.lab.server import run_lab
from ordteach.text import LANGUAGES, get_language, say, set_language


def main(argv: Sequence[str] | None = None) -> int:
    # A console that cannot show Chinese should still show the rest of a message.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    language = argparse.ArgumentParser("ordteach", add_help=False, allow_abbrev=False)
    language.add_argument("--lang", choices=LANGUAGES, type=str.lower, help="中文 / English")
    chosen, words = language.parse_known_args(argv)
    if chosen.lang:
        set_language(chosen.lang)

    parser, commands = _parser(language)
    if not words or words[0] not in (*commands, "-h", "--help", "--version"):
        words.insert(0, "open")
    arguments = parser.parse_args(words)
    try:
        arguments.run(arguments)
    except DataError as error:
        print(f"ordteach: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(say("\nordteach：已中止。", "\nordteach: stopped."), file=sys.stderr)
        return 130
    return 0


def _parser(language: argparse.ArgumentParser) -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        "ordteach",
        description=say(
            "多分类与有序 Logistic 回归课程。不写命令时即为 open。",
            "A course on multinomial and ordinal logistic regression. The default command is open.",
        ),
        parents=[language],
    )
    parser.add_argument("--version", action="version", version=version("ordteach"))
    commands = parser.add_subparsers(required=True)

    def add(run: Callable[..., None], add_options: Callable[..., None], zh: str, en: str) -> None:
        name, about = run.__name__.lstrip("_"), say(zh, en)
        command = commands.add_parser(name, help=about, description=about, parents=[language])
        add_options(command)
        command.set_defaults(run=run)

    add(
        _open,
        options.for_open,
        "复制课程，并在 JupyterLab 中打开",
        "copy the course and open it in JupyterLab",
    )
    add(_init, options.for_init, "只复制课程", "only copy the course")
    add(
        _analyze,
        options.for_analyze,
        "分析一个数据文件，写出报告",
        "analyse a data file and write a report",
    )
    add(_present, options.for_present, "用投影仪讲一课", "show a lesson on a projector")
    add(_exercises, options.for_exercises, "列出题库中的练习", "list the exercises in the bank")
    add(
        _assign,
        options.for_assign,
        "按名单给每个学生出一份作业",
        "make homework for each student on a roster",
    )
    add(_mark, options.for_mark, "批改交来的作业", "mark the homework that was handed in")
    add(_site, options.for_site, "把课程做成一组网页", "build the course as web pages")
    return parser, list(commands.choices)


def _analyze(arguments: argparse.Namespace) -> None:
    # Loading the libraries makes many objects and little garbage, so collecting it is time lost.
    gc.disable()
    try:
        from ordteach.analysis.command import run  # loads pandas, which other commands do without

        run(arguments)
    finally:
        gc.freeze()  # spares the last collection, at exit
        gc.enable()


def _init(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser()
    try:
        added, kept = copy_course(folder)
    except OSError as error:
        raise unwritable(folder, error) from error
    print(
        say(
            f"课程在 {folder.resolve()}：新增 {added} 个笔记本，已有的 {kept} 个保持原样。",
            f"The course is in {folder.resolve()}: {added} notebooks added, {kept} left as they were.",
        ),
        flush=True,
    )


def _open(arguments: argparse.Namespace) -> None:
    _init(arguments)
    run_lab(arguments.folder.expanduser(), get_language(), not arguments.no_browser, arguments.port)


def _present(arguments: argparse.Namespace) -> None:
    from ordteach.projector import present

    present(arguments.lesson, not arguments.no_browser, arguments.port)


def _site(arguments: argparse.Namespace) -> None:
    from ordteach.site import build_site

    index = build_site(arguments.folder.expanduser())
    print(say(f"网页已生成，请打开 {index}", f"The pages are ready: open {index}"))


def _exercises(arguments: argparse.Namespace) -> None:
    from ordteach.classroom.choosing import listing

    print(listing(arguments.lessons))


def _assign(arguments: argparse.Namespace) -> None:
    from ordteach.analysis.wording import command_line, reworded
    from ordteach.classroom.assigning import assign
    from ordteach.classroom.choosing import choose
    from ordteach.classroom.roster import read_roster

    records = choose(arguments.lessons or (), arguments.levels or (), arguments.exercises or ())
    try:
        students = read_roster(arguments.roster, arguments.sheet, arguments.encoding)
    except DataError as error:
        raise DataError(reworded(error, command_line)) from error
    print(assign(students, records, arguments.out.expanduser(), arguments.title))


def _mark(arguments: argparse.Namespace) -> None:
    from ordteach.classroom.marking import mark

    out = arguments.out and arguments.out.expanduser()
    print(mark(arguments.handed_in.expanduser(), arguments.key.expanduser(), out))
