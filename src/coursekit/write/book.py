"""Typesets the manuscript as a PDF and an EPUB, and keeps a copy for the site to link to."""

import shutil
import tempfile
from pathlib import Path

from coursekit.check.verifying import Verification
from coursekit.problems import CourseError
from coursekit.read.editions import KEPT
from coursekit.write.manuscript import manuscript

PDF, EPUB, STYLE = "measured-defence.pdf", "measured-defence.epub", Path(__file__).with_name("book")
READER = "markdown-citations-raw_html-raw_tex-yaml_metadata_block"
METADATA = {
    "title": "Measured Defence",
    "subtitle": "How to show that a security defence works",
    "author": "The Measured Defence contributors",
    "rights": "Prose CC BY-SA 4.0, code MIT",
    "lang": "en-GB",
}
FORMATS = {
    "epub3": (EPUB, ["--mathml", "--toc", "--toc-depth=2", "--split-level=2", f"--css={STYLE}.css"]),
    # Typst fits a table's columns to their contents, unless Pandoc finds its lines too long.
    "typst": ("book.typ", [f"--template={STYLE}.typ", "--columns=99999"]),
}


def write_books(verification: Verification, edition: str, output: Path) -> list[Path]:
    try:
        import pypandoc
        import typst
    except ImportError as error:
        raise CourseError('The book needs an extra. In a checkout, run: pip install ".[book]"') from error
    with tempfile.TemporaryDirectory() as scratch:
        text = "\n\n".join(manuscript(verification, folder := Path(scratch)))
        shared = [f"--resource-path={folder}", *(f"--metadata={name}:{METADATA[name]}" for name in METADATA)]
        for to, (name, options) in FORMATS.items():
            pypandoc.convert_text(text, to, READER, shared + options, outputfile=folder / name)
        typst.compile(str(folder / "book.typ"), output=str(folder / PDF))
        shutil.rmtree(kept := verification.course.root / KEPT, ignore_errors=True)
        for destination in (output, kept / edition):
            destination.mkdir(parents=True, exist_ok=True)
            for name in (PDF, EPUB):
                shutil.copyfile(folder / name, destination / name)
    return [output / PDF, output / EPUB]
