import pytest


@pytest.fixture(autouse=True)
def trace_outlines_at_the_dpi_asked(monkeypatch):
    """Vector files are otherwise traced finely whatever the dpi, which is most of what a test would cost."""
    monkeypatch.setattr("vsvm_gui.export.figure._LEAST_VECTOR_DPI", 30)
    monkeypatch.setattr("vsvm_gui.export.figure._PAGE_PIXELS", 100)
