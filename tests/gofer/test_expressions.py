from gofer.expressions import holds, render


def test_a_text_is_never_taken_for_a_format():
    assert holds("n % 2 == 1", {"n": 7})
    assert not holds("answer % 2", {"answer": "%9d"})


def test_an_index_too_long_to_be_a_number_finds_nothing():
    assert render(f"{{items[1]}}{{items[{'9' * 5000}]}}", {"items": ["a", "b"]}) == "b"


def test_a_condition_nested_too_deeply_to_work_out_is_false():
    assert holds("not " * 20 + "true", {})
    assert not holds("not " * 600 + "true", {})
