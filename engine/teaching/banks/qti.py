"""A bank as a QTI 1.2 package for Canvas: a quiz that draws one exercise for each student."""

import io
from collections.abc import Sequence
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from engine.teaching.banks.item import Gap, Item
from engine.teaching.banks.xml_text import document, tag
from engine.teaching.exercises.blanks import rounded
from engine.values import exact_text

_FILES = "$IMS-CC-FILEBASE$/figures"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write_qti(title: str, items: Sequence[Item], ident: str, worth: float | None) -> bytes:
    quiz, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    points = str(worth or len(items[0].gaps))
    figures = {
        f"figures/{image.name}": image.svg.encode()
        for item in items
        for image in (item.figure, item.worked_figure)
        if image
    }
    files = {
        "imsmanifest.xml": document(_manifest(ident, quiz, settings, [*figures])),
        quiz: document(_quiz(title, items, ident, points, worth)),
        settings: document(_settings(title, ident, points)),
        **figures,
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w") as package:
        for path, data in files.items():
            # ZipInfo's fixed date makes the same request give the same bytes.
            package.writestr(ZipInfo(path), data, ZIP_DEFLATED)
    return packed.getvalue()


def _manifest(ident: str, quiz: str, settings: str, figures: list[str]) -> Element:
    def resource(name: str, kind: str, path: str, *more: Element) -> Element:
        file = tag("file", href=path)
        return tag("resource", file, *more, identifier=name, type=kind, href=path)

    needs_settings = tag("dependency", identifierref=f"{ident}-settings")
    return tag(
        "manifest",
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        tag(
            "resources",
            resource(ident, "imsqti_xmlv1p2", quiz, needs_settings),
            resource(f"{ident}-settings", _SETTINGS_TYPE, settings),
            *(resource(f"{ident}-figure-{n}", "webcontent", f) for n, f in enumerate(figures)),
        ),
        identifier=f"{ident}-manifest",
        xmlns=_PACKAGE,
    )


def _settings(title: str, ident: str, points: str) -> Element:
    settings = {
        "title": title,
        "description": "",
        "quiz_type": "assignment",
        "points_possible": points,
        "shuffle_answers": "false",
        "show_correct_answers": "true",
    }
    return tag("quiz", *map(tag, settings, settings.values()), identifier=ident, xmlns=_CANVAS)


def _quiz(
    title: str, items: Sequence[Item], ident: str, points: str, worth: float | None
) -> Element:
    selection = tag(
        "selection",
        tag("selection_number", "1"),
        tag("selection_extension", tag("points_per_item", points)),
    )
    group = tag(
        "section",
        tag("selection_ordering", selection),
        *(_item(item, worth or len(item.gaps)) for item in items),
        ident=f"{ident}-group",
        title=title,
    )
    assessment = tag(
        "assessment", tag("section", group, ident="root_section"), ident=ident, title=title
    )
    return tag("questestinterop", assessment, xmlns=_QTI)


def _item(item: Item, points: float) -> Element:
    blanks = {f"blank{number}": blank for number, blank in enumerate(item.gaps, 1)}
    facts = {"question_type": "fill_in_multiple_blanks_question", "points_possible": points}
    fields = (
        tag("qtimetadatafield", tag("fieldlabel", label), tag("fieldentry", str(entry)))
        for label, entry in facts.items()
    )
    text = item.text(_FILES, [f"[{name}]{gap.choices_hint}" for name, gap in blanks.items()])
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = tag(
        "respcondition",
        tag("conditionvar", tag("other")),
        tag("displayfeedback", feedbacktype="Response", linkrefid="general_fb"),
        **{"continue": "Yes"},
    )
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *fields)),
        tag("presentation", _material(text, "html"), *map(_response, blanks, blanks.values())),
        tag(
            "resprocessing",
            tag("outcomes", score),
            always,
            *(_credit(name, 100 / len(blanks)) for name in blanks),
        ),
        tag(
            "itemfeedback",
            tag("flow_mat", _material(item.feedback(_FILES), "html")),
            ident="general_fb",
        ),
        ident=item.stem,
        title=item.title,
    )


def _material(text: str, kind: str = "plain") -> Element:
    return tag("material", tag("mattext", text, texttype=f"text/{kind}"))


def _response(name: str, gap: Gap) -> Element:
    """In this kind of question, Canvas takes every choice as a right answer."""
    choices = (
        tag("response_label", _material(spelling), ident=f"{name}_{number}")
        for number, spelling in enumerate(_spellings(gap))
    )
    return tag(
        "response_lid", _material(name), tag("render_choice", *choices), ident=f"response_{name}"
    )


def _credit(name: str, share: float) -> Element:
    return tag(
        "respcondition",
        tag("conditionvar", tag("varequal", f"{name}_0", respident=f"response_{name}")),
        tag("setvar", f"{share:.2f}", varname="SCORE", action="Add"),
        **{"continue": "Yes"},
    )


def _spellings(gap: Gap) -> list[str]:
    """Canvas compares a blank as text, whatever its case."""
    if isinstance(gap.answer, str):
        return [gap.answer]
    answer = gap.answer if gap.places is None else rounded(gap.answer, gap.places)
    text = exact_text(answer)
    forms = [text, f"{text}.0"] if answer.denominator == 1 else [text, text.replace(".", ",")]
    if gap.places is not None:
        padded = f"{float(answer):.{gap.places}f}"
        forms += [padded, padded.replace(".", ","), exact_text(gap.answer)]
    forms.append(str(gap.answer))
    return [*dict.fromkeys([*forms, *(form.replace("-", "−") for form in forms)])]
