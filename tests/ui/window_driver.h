#pragma once

#include "tests/support/made_up.h"
#include "ui/menus/menu_items.h"
#include "ui/shell/banner.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QTextDocument>

namespace corelane::test {

/// Long enough for a job under a sanitizer, on a busy machine.
inline constexpr int kTimeoutMs = 60'000;

/// The real window, worked as a user would.
class WindowDriver {
public:
    ui::MainWindow window;

    WindowDriver() {
        window.resize(1500, 1000);
        window.show();
        activate();
    }

    ui::ViewState& state() { return window.state(); }
    ui::LaneView& lanes() { return window.workspace().lanes(); }
    ui::FlameView& flame() { return window.workspace().flame(); }

    template <class Widget>
    Widget* find(const char* name) {
        return window.findChild<Widget*>(name);
    }

    /// The words that the visible labels of this name show.
    QString textOf(const char* name) {
        QString text;
        for (const QLabel* label : window.findChildren<QLabel*>(name)) {
            QTextDocument document;
            label->textFormat() == Qt::RichText ? document.setHtml(label->text())
                                                : document.setPlainText(label->text());
            text += label->isVisible() ? document.toPlainText().remove(QChar(0x200B)) : QString();
        }
        return text;
    }

    void settle() {
        QVERIFY(QTest::qWaitFor([this] { return window.isSettled(); }, kTimeoutMs));
        QTest::qWait(20);
    }

    void beginDrop(const std::vector<std::filesystem::path>& paths) {
        QList<QUrl> urls;
        for (const std::filesystem::path& path : paths) {
            urls << QUrl::fromLocalFile(qt(path.string()));
        }
        QMimeData mime;
        mime.setUrls(urls);
        beginDrop(mime);
    }

    void beginDrop(const QMimeData& mime) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 12, 0)
        const QPointF centre = window.rect().center();
#else
        const QPoint centre = window.rect().center();
#endif
        QDragEnterEvent enter(centre, Qt::CopyAction, &mime, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&window, &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent release(centre, Qt::CopyAction, &mime, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&window, &release);
    }

    /// In place of what is open.
    void drop(const std::vector<std::filesystem::path>& paths) {
        beginDrop(paths);
        if (QPushButton* replace = offered("Replace")) {
            QTest::mouseClick(replace, Qt::LeftButton);
        }
        settle();
    }

    /// Null unless the banner shows such a button.
    QPushButton* offered(const QString& text) {
        for (QPushButton* button : window.banner().findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text() == text) {
                return button;
            }
        }
        return nullptr;
    }

    void take(const QString& offer) {
        QVERIFY2(offered(offer) != nullptr, qPrintable(offer));
        QTest::mouseClick(offered(offer), Qt::LeftButton);
        settle();
    }

    /// Null unless the menus have such an item, and it can be used.
    QAction* menuItem(const QString& text) {
        for (const ui::MenuItem& item : ui::menuItemsOf(*window.menuBar())) {
            if (item.text == text && item.isEnabled) {
                return item.action;
            }
        }
        return nullptr;
    }

    void chooseFromMenu(const QString& text) {
        QAction* item = menuItem(text);
        QVERIFY2(item != nullptr, qPrintable(text));
        item->trigger();
        settle();
    }

    /// Answers the Save dialog that is open, and returns what was written.
    QByteArray saveAs(const std::filesystem::path& path) {
        for (QFileDialog* dialog : window.findChildren<QFileDialog*>()) {
            auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            if (dialog->isVisible() && name != nullptr) {
                name->setText(qt(path.string()));
                QTest::keyClick(name, Qt::Key_Return);
            }
        }
        settle();
        activate();
        QFile file(path);
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
        settle();
    }

    /// Where a moment is in the timeline's viewport.
    QPoint pointOf(const Moment& moment) {
        const Nanos time = timeOf(moment);
        return {qRound(lanes().axis().xOf(time)), lanes().rectOfRow(moment).center().y() + 3};
    }

    void click(QPoint point) {
        QTest::mouseClick(lanes().viewport(), Qt::LeftButton, {}, point);
        settle();
    }

    void drag(Nanos from, Nanos to, Qt::KeyboardModifiers modifiers = {}) {
        QWidget* viewport = lanes().viewport();
        const QPoint start(qRound(lanes().axis().xOf(from)), 150);
        const QPoint end(qRound(lanes().axis().xOf(to)), 150);
        QTest::mousePress(viewport, Qt::LeftButton, modifiers, start);
        QTest::mouseMove(viewport, end);
        QTest::mouseRelease(viewport, Qt::LeftButton, modifiers, end);
        settle();
    }

    void wheel(Nanos at, QPoint angle, Qt::KeyboardModifiers modifiers) {
        const QPointF point(lanes().axis().xOf(at), 150);
        QWheelEvent event(point, lanes().viewport()->mapToGlobal(point), {}, angle, Qt::NoButton,
                          modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(lanes().viewport(), &event);
    }

    /// Whether two times fall within a pixel and a half of each other.
    bool isNear(Nanos a, Nanos b, double pixels = 1.5) {
        return std::chrono::abs(a - b) <= lanes().axis().lengthOf(pixels);
    }

    SampleTotals flameTotal() {
        return flame().flameData()->tree[CallTree::kRoot].total;
    }

    NodeId frameNamed(std::string_view name) {
        const CallTree& tree = flame().flameData()->tree;
        for (const NodeId node : tree.ids()) {
            if (tree.nameOf(node) == name && flame().flameData()->has(node)) {
                return node;
            }
        }
        return {};
    }
};

} // namespace corelane::test
