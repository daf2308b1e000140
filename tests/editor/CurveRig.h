#pragma once

#include "editor/curves/CurveEditor.h"
#include "editor/theme/Theme.h"

#include <QAction>
#include <QLineEdit>
#include <QTest>

namespace jibarm::test {

inline NamedCurve overPitch(int axis, const std::vector<Vec2> &points)
{
    NamedCurve named{
        QString("XYZ"[axis]), colors::axes[axis], {}, {"Pitch", "°", -90, 90}, {"Offset", "cm", -200, 200}};
    for (const Vec2 &point : points)
        named.curve.keys.push_back({point.x, point.y});
    named.curve.refresh();
    return named;
}

/// A curve editor on screen, with an owner that hands every change straight back, as a document would.
class CurveRig
{
public:
    CurveRig()
    {
        editor.setCurves(original);
        QObject::connect(&editor, &CurveEditor::editStarted, [this](const QString &what) { log << what; });
        QObject::connect(&editor, &CurveEditor::editFinished, [this] { log << "finished"; });
        QObject::connect(&editor, &CurveEditor::editCanceled, [this] { log << "canceled"; });
        QObject::connect(&editor, &CurveEditor::curvesEdited, [this] {
            document = editor.curves();
            editor.setCurves(document);
        });
        editor.show();
        editor.activateWindow();
        editor.setFocus();
    }

    const Curve &curve(size_t index = 0) const { return document[index].curve; }
    Vec3 key(size_t index, size_t track = 0) const
    {
        return {curve(track).keys[index].t, curve(track).keys[index].v, 0};
    }
    QPoint at(double t, double v) const { return editor.positionOf(t, v).toPoint(); }
    QLineEdit *field(const QString &name) const { return editor.findChild<QLineEdit *>(name); }
    QAction *action(const QString &name) const { return editor.findChild<QAction *>("curves." + name); }

    /// Events go through the window, as a user's do.
    void mouse(QTest::MouseAction what, QPoint pixel, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton)
    {
        QTest::mouseEvent(what, editor.windowHandle(), what == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                          editor.canvas()->mapTo(&editor, pixel));
    }

    void click(QPoint pixel, Qt::KeyboardModifiers modifiers = {}) { mouse(QTest::MouseClick, pixel, modifiers); }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton)
    {
        mouse(QTest::MousePress, from, modifiers, button);
        mouse(QTest::MouseMove, (from + to) / 2, modifiers);
        mouse(QTest::MouseMove, to, modifiers);
        mouse(QTest::MouseRelease, to, modifiers, button);
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(editor.windowHandle(), key, modifiers);
    }

    void enter(const QString &name, const QString &text)
    {
        field(name)->setFocus();
        field(name)->selectAll();
        QTest::keyClicks(field(name), text);
        press(Qt::Key_Return);
    }

    const std::vector<NamedCurve> original{overPitch(0, {{-60, 20}, {0, 100}, {60, 60}}),
                                           overPitch(1, {{-30, -100}, {30, -60}})};
    std::vector<NamedCurve> document = original;
    QStringList log;
    CurveEditor editor;
};

} // namespace jibarm::test
