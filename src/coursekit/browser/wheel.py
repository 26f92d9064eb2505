"""The toolkit as a wheel of its own. It is written directly, so a build needs no network and no back end."""

import base64
import hashlib
from importlib import metadata

from coursekit.browser.archive import contents
from coursekit.browser.packing import zipped
from coursekit.read.toolkit import TOOLKIT

NEEDS = ("backports", "charset-normalizer", "click", "numpy", "openpyxl", "pyarrow")
ABOUT = """Metadata-Version: 2.4
Name: measured-defence-toolkit
Summary: Statistics for showing that a security defence works, with the evidence command.
License-Expression: MIT
License-File: LICENSE
Requires-Python: >=3.11
Provides-Extra: parquet
"""


def toolkit_wheel() -> bytes:
    course = metadata.distribution("measured-defence")
    needs = [line for line in course.requires or () if line.startswith(NEEDS) and "dev" not in line]
    about = {
        "METADATA": "\nRequires-Dist: ".join([f"{ABOUT}Version: {course.version}", *needs]) + "\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: coursekit\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\nevidence = evidence.cli:main\n",
        "licenses/LICENSE": course.read_text("licenses/LICENSE") or "",
    }
    folder, record = f"measured_defence_toolkit-{course.version}.dist-info", ""
    files = contents(TOOLKIT, "evidence") | {f"{folder}/{name}": about[name].encode() for name in about}
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(content)}\n"
    return zipped(files | {f"{folder}/RECORD": f"{record}{folder}/RECORD,,\n".encode()})
