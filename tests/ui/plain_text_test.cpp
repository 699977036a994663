#include "tests/ui/window_driver.h"
#include "ui/shell/saved_layout.h"
#include "ui/tables/table_panel.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QHelpEvent>
#include <QRegularExpression>
#include <QTabWidget>
#include <QTableView>
#include <QTextEdit>
#include <QToolTip>
#include <QXmlStreamReader>

using namespace corelane;
using namespace corelane::test;

namespace {

/// A formula, a tag, an entity and a mnemonic. Whatever acts on one of them changes the text.
constexpr const char* kName = "=<i>Zed&lt;";
constexpr const char* kCore = "Zed";

std::string recording() {
    const std::string process = std::string(kName) + "app";
    const demo::ExportCell thread = appThread(1, kName, kAppPid, process);
    const demo::ExportCell rival = appThread(2, kName, 600, process);
    return exportOf({timeProfile({{1ms, stack({kName, "main"}), thread},
                                  {9ms, stack({kName, "main"}), thread}}),
                     threadStates({{thread, {0ms, 4ms}, "Running", core(4)},
                                   {thread, {4ms, 6ms}, "Preempted"},
                                   {rival, {4ms, 6ms}, "Running", core(4)},
                                   {thread, {6ms, 10ms}, "Running", core(4)}})});
}

QString asQtShows(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    if (format == Qt::PlainText || (format == Qt::AutoText && !Qt::mightBeRichText(text))) {
        return text;
    }
    QTextDocument document;
    document.setHtml(text);
    return document.toPlainText().remove(QChar(0x200B));
}

QString toolTipsOver(QWidget& widget) {
    constexpr int kStep = 7;
    QString text;
    for (const int x : {40, widget.width() / 3, widget.width() * 6 / 10}) {
        for (int y = 0; y < widget.height(); y += kStep) {
            QHelpEvent event(QEvent::ToolTip, {x, y}, widget.mapToGlobal(QPoint(x, y)));
            QApplication::sendEvent(&widget, &event);
            text += asQtShows(QToolTip::text());
        }
    }
    return text;
}

QString toolTipsIn(const QAbstractItemModel& model) {
    QString text;
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            text += asQtShows(model.index(row, column).data(Qt::ToolTipRole).toString());
        }
    }
    return text;
}

/// All that the widgets show where Qt could take it for markup or a mnemonic.
QString wordsIn(const QWidget& window) {
    QString text;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        text += asQtShows(widget->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(widget)) {
            text += asQtShows(label->text(), label->textFormat());
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
            text += button->text().replace(QRegularExpression("&(.)"), "\\1");
        } else if (const auto* page = qobject_cast<const QTextEdit*>(widget)) {
            text += page->toPlainText().remove(QChar(0x200B));
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget)) {
            text += view->model() != nullptr ? toolTipsIn(*view->model()) : QString();
        }
    }
    return text;
}

void verifyWhole(const QString& shown) {
    VERIFY_CONTAINS(shown, kName);
    const QString rest = QString(shown).remove(kName);
    QVERIFY2(!rest.contains(kCore), qPrintable(rest.mid(rest.indexOf(kCore) - 60, 120)));
}

void verifyNoFormula(const QString& cells) {
    VERIFY_CONTAINS(cells, QString("'") + kName);
    QVERIFY2(!cells.contains(QRegularExpression("(^|[,\\t\\n])\"?=")), qPrintable(cells));
}

} // namespace

class PlainTextTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::unique_ptr<WindowDriver> user_;

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        ui::keepLayoutInSettings(user_->window);
        user_->drop({folder_.write(kName, recording())});
        const ThreadId thread = findThread(user_->state().trace(), Tid{1}, {});
        user_->click(user_->pointOf(ThreadMoment{thread, 2ms}));
    }

    void cleanup() { user_.reset(); }

    void inEveryPanel() {
        QTabWidget& tabs = user_->window.workspace().tabs();
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            user_->settle();
        }
        verifyWhole(user_->textOf("inspection"));
        verifyWhole(wordsIn(user_->window));
    }

    void inToolTips() {
        verifyWhole(toolTipsOver(*user_->lanes().viewport()));
        verifyWhole(toolTipsOver(*user_->flame().viewport()));
    }

    void inMenusMessagesAndTheStartScreen() {
        QVERIFY(user_->menuItem(kName) != nullptr);
        user_->beginDrop({folder_.path() / kName});
        verifyWhole(user_->textOf("bannerMessage"));
        user_->chooseFromMenu("Close");
        user_->drop({folder_.write(std::string(kName) + ".xml", "")});
        verifyWhole(user_->textOf("bannerMessage"));
        verifyWhole(wordsIn(user_->window));
    }

    void inSvg() {
        for (const char* item : {"All Panels as SVG…", "Flame graph (SVG)…"}) {
            user_->chooseFromMenu(item);
            QXmlStreamReader svg(user_->saveAs(folder_.path() / (std::string(item, 3) + ".svg")));
            QString text;
            while (!svg.atEnd()) {
                text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : "";
                QVERIFY(svg.name() != QString("i"));
            }
            QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
            VERIFY_CONTAINS(text, kName);
        }
    }

    void inCsvAndOnTheClipboard() {
        user_->chooseFromMenu("CSV…");
        verifyNoFormula(user_->saveAs(folder_.path() / "selection.csv"));
        user_->chooseFromMenu("States");
        user_->press(Qt::Key_E, Qt::ControlModifier);
        verifyNoFormula(user_->saveAs(folder_.path() / "table.csv"));
        user_->find<ui::TablePanel>("States")->view().setFocus();
        user_->press(Qt::Key_A, Qt::ControlModifier);
        user_->press(Qt::Key_C, Qt::ControlModifier);
        verifyNoFormula(QApplication::clipboard()->text());
    }
};

CORELANE_TEST(PlainTextTest);
#include "plain_text_test.moc"
