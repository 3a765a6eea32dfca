import pytest
from page_example import write_pages, write_results


@pytest.fixture
def results(tmp_path):
    write_results(tmp_path)
    write_pages(tmp_path)
    return tmp_path
