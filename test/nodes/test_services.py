"""What the rest of a robot gets from one running graph."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import DescribeParameters
from sensor_msgs.msg import Image
from support.commands import succeeding
from support.graph import table_in_view
from visualization_msgs.msg import MarkerArray

from benchmarks.rig import live
from grounding import msg
from grounding_nodes import __version__
from grounding_nodes.nodes.client import Client, NotResolvedError
from grounding_nodes.nodes.graph import STAGES, TOPICS
from grounding_nodes.world.errors import GroundingError

TOYS = ("red cone", "blue cube", "green arch")
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    options = "--lexicon", folder / "first.sqlite", "--report", folder / "report.json"
    with live(folder, *options) as graph, table_in_view(*TOYS) as tutor, Client() as robot:
        yield SimpleNamespace(folder=folder, graph=graph, tutor=tutor, robot=robot)


@pytest.fixture
def ids(running, request):
    """A new lexicon, in which the three toys have been named once."""
    running.robot.call(TOPICS.edit_lexicon, action="open", subject=f"{request.node.name}.sqlite")
    ids = running.tutor.lay(*TOYS)
    heard = len(running.tutor.replies)
    for toy, word in zip(ids, ("dax", "wug", "fep"), strict=True):
        assert running.robot.teach(f"This is a {word}.", pointing_at=toy)
    running.tutor.until(lambda: len(running.tutor.replies) == heard + 3)
    return ids


@pytest.fixture
def robot(running):
    return running.robot


@pytest.fixture
def tutor(running):
    return running.tutor


def test_a_phrase_gives_a_pose_and_the_points_around_it(robot, ids):
    found = robot.find("the wug")
    centre = found.pose.pose.position
    assert found.id == ids[1]
    assert found.pose.header.frame_id
    assert len(found.points) > 100
    assert np.linalg.norm(found.points - (centre.x, centre.y, centre.z), axis=1).max() < np.linalg.norm(found.size_m)


@pytest.mark.parametrize(("phrase", "status"), [("the blicket", "unknown_word"), ("the thing", "ambiguous")])
def test_a_guess_gives_no_pose(robot, ids, phrase, status):
    with pytest.raises(NotResolvedError) as refusal:
        robot.find(phrase)
    assert refusal.value.status == status


def test_a_request_reaches_the_planner_with_its_target(tutor, ids):
    requests = tutor.collect(msg.Request, TOPICS.request)
    tutor.until(lambda: tutor.say("Pick up the fep.") and tutor.within(0.5, lambda: requests))
    assert (requests[0].verb, requests[0].status, list(requests[0].targets)) == ("pick_up", "resolved", [ids[2]])


def test_objects_are_described_in_the_service_the_topic_and_the_markers(robot, tutor, ids):
    tutor.until(lambda: robot.describe(ids[2]) == "the fep")  # the next frame brings the words just taught
    markers = tutor.collect(MarkerArray, TOPICS.markers)
    assert "dax" in robot.describe(ids[0])
    assert {thing.id: thing.description for thing in robot.objects()}[ids[0]] == robot.describe(ids[0])
    shown = tutor.until(lambda: markers)[-1].markers
    assert sorted(marker.id for marker in shown if marker.ns == "boxes") == sorted(ids)
    assert [marker.text for marker in shown if marker.ns == "words" and marker.id == ids[0]] == [robot.describe(ids[0])]
    with pytest.raises(GroundingError, match="no object with the id 9999"):
        robot.describe(9999)


def test_the_debug_image_is_the_picture_with_marks_on_it(tutor, ids):
    images = tutor.collect(Image, TOPICS.debug_image)
    image = tutor.until(lambda: images)[-1]
    marked = np.any(np.reshape(image.data, tutor.frame.rgb.shape) != tutor.frame.rgb, axis=2)
    assert 0.002 < marked.mean() < 0.5


def test_forgetting_and_renaming_can_be_undone(robot, ids):
    robot.forget("dax")
    robot.call(TOPICS.edit_lexicon, action="rename", subject="wug", other="box")
    assert sorted(robot.words()) == ["box", "fep"]
    assert robot.find("the box").id == ids[1]
    for _ in range(2):
        robot.call(TOPICS.edit_lexicon, action="undo")
    assert sorted(robot.words()) == ["dax", "fep", "wug"]


def test_a_frozen_robot_answers_and_learns_nothing(robot, ids):
    robot.call(TOPICS.freeze, data=True)
    try:
        assert not robot.teach("This is a toma.", pointing_at=ids[0])
        assert robot.find("the dax").id == ids[0]
        with pytest.raises(GroundingError, match="frozen"):
            robot.forget("dax")
    finally:
        robot.call(TOPICS.freeze, data=False)
    assert "toma" not in robot.words()


def test_a_guests_words_are_discarded_even_if_the_learner_dies_meanwhile(running, robot, tutor, ids):
    robot.call(TOPICS.guest, data=True)
    assert robot.teach("This is a toma.", pointing_at=ids[0])
    assert "toma" in robot.words()
    lexicons = tutor.collect(msg.Lexicon, TOPICS.lexicon)
    running.graph.nodes()["learner"].kill()
    tutor.until(lambda: tutor.say("Hello.").startswith("Hello"))
    tutor.lay(*TOYS)
    assert robot.teach("This is a modi.", pointing_at=ids[1])
    assert tutor.until(lambda: lexicons)[-1].guest
    robot.call(TOPICS.guest, data=False)
    assert sorted(robot.words()) == ["dax", "fep", "wug"]


def test_a_copy_is_a_start_for_another_participant(robot, ids):
    robot.call(TOPICS.edit_lexicon, action="copy", subject="prepared.sqlite")
    with pytest.raises(GroundingError, match="exists"):
        robot.call(TOPICS.edit_lexicon, action="copy", subject="prepared.sqlite")
    robot.forget("dax")
    robot.call(TOPICS.edit_lexicon, action="open", subject="prepared.sqlite")
    assert robot.find("the dax").id == ids[0]


def test_a_file_that_is_no_lexicon_leaves_the_present_one_in_use(running, robot, ids):
    (running.folder / "notes.txt").write_text("the tutor's notes")
    with pytest.raises(GroundingError, match="not a lexicon"):
        robot.call(TOPICS.edit_lexicon, action="open", subject="notes.txt")
    assert robot.teach("This is a toma.", pointing_at=ids[0])
    assert (running.folder / "notes.txt").read_text() == "the tutor's notes"


def test_the_area_limits_what_counts(robot, tutor, ids):
    robot.call(TOPICS.set_area, u=[100.0, 370.0, 370.0, 100.0], v=[120.0, 120.0, 400.0, 400.0])
    try:
        tutor.until(lambda: [thing.id for thing in tutor.scenes[-1].objects] in (ids[:2], ids[1::-1]))
    finally:
        robot.call(TOPICS.set_area)
    tutor.until(lambda: len(tutor.scenes[-1].objects) == 3)


def test_a_paused_robot_leaves_the_camera_alone_and_moves_no_arm(robot, tutor, ids):
    requests = tutor.collect(msg.Request, TOPICS.request)
    robot.call(TOPICS.pause, data=True)
    try:
        tutor.until(lambda: not tutor.camera[0].get_subscription_count())
        tutor.within(3.5)
        assert "no picture" in tutor.say("Pick up the fep.")
        assert (tutor.until(lambda: requests)[-1].status, list(requests[-1].targets)) == ("not_seen", [])
        with pytest.raises(GroundingError, match="no frames"):
            robot.find("the fep")
    finally:
        robot.call(TOPICS.pause, data=False)
    assert len(tutor.lay(*TOYS)) == 3


def test_every_node_reports_its_health_and_describes_its_parameters(tutor):
    reports = tutor.collect(DiagnosticArray, TOPICS.diagnostics)
    tutor.until(lambda: {f"grounding: {name}" for name in STAGES} <= {each.status[0].name for each in reports})
    client = tutor.node.create_client(DescribeParameters, "segmenter/describe_parameters")
    tutor.until(client.service_is_ready)
    pending = client.call_async(DescribeParameters.Request(names=["limits.max_rate_hz"]))
    (about,) = tutor.until(pending.result).descriptors
    assert "frames a second" in about.description
    assert about.floating_point_range[0].to_value == 120


def test_the_report_logs_every_turn_and_becomes_a_table_in_which_text_stays_text(running, tutor, ids):
    path = running.folder / "report.json"
    reply = tutor.say("=1+1")
    tutor.until(lambda: [turn["text"] for turn in json.loads(path.read_bytes())["turns"][-1:]] == ["=1+1"])
    report = json.loads(path.read_bytes())
    assert report["version"] == __version__
    assert report["config"]["camera.name"] == "topics"
    assert report["turns"][-1]["reply"] == reply
    assert report["turns"][-2]["final_referents"] == [ids[2]]
    succeeding("report", path, "--csv", running.folder / "turns.csv")
    assert ",'=1+1," in (running.folder / "turns.csv").read_text()


def test_the_examples_run(ids):
    def example(name, argument):
        return subprocess.run([sys.executable, EXAMPLES / name, argument], capture_output=True, text=True, check=False)

    assert "toma" in example("teach.py", "toma").stdout
    assert "Grasp at" in example("grasp.py", "the dax").stdout
    assert "unknown word" in example("grasp.py", "the red mug").stderr
