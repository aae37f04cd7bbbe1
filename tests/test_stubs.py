from pathlib import Path

from scripts import kernel_stub, native_stub

ROOT = Path(__file__).parent.parent


def test_the_stubs_are_what_make_stubs_would_write():
    assert (ROOT / "src/kingsafe/kernel/core.pyi").read_text() == kernel_stub.stub()
    native = native_stub.stubs()
    assert {path: path.read_text() for path in native} == native != {}
