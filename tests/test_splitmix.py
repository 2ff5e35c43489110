"""The one generator, against its published outputs."""

from dicebook.splitmix import Stream


def test_the_stream_is_splitmix64():
    stream = Stream(0)
    expected = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [stream.bits() for _ in expected] == expected
