from datetime import UTC, datetime

import pytest

from flockline.loader.formats.row_clock import RowClock

AT = int(datetime(2020, 10, 25, 14, 37, 21, tzinfo=UTC).timestamp())
ID = str(AT * 1000 - 1288834974657 << 22)


@pytest.mark.parametrize("day", ["2020-10-25", "25/10/2020", "25.10.2020", "20201025", "44129", "44129.0"])
def test_a_date_without_a_time_takes_the_time_in_the_id(day):
    assert RowClock(UTC, None, None).read(day, ID) == (AT, None)


@pytest.mark.parametrize("noon", ["1603627200", "1603627200.0", "44129.5", "25.10.2020 12:00"])
def test_a_written_time_stands(noon):
    assert RowClock(UTC, None, None).read(noon, ID)[0] == 1603627200
