#include "ui/menus/export_menu.h"

#include "core/base/output_file.h"
#include "core/export/export.h"
#include "core/export/report/report.h"
#include "core/load/save.h"
#include "ui/files/saving.h"
#include "ui/menus/actions.h"
#include "ui/menus/svg_picture.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/tables/table_panel.h"
#include "ui/theme/text.h"

#include <QBuffer>
#include <QTabWidget>

namespace corelane::ui {
namespace {

using Path = std::filesystem::path;

void exportSelection(MainWindow& window, const ExportFormat& format) {
    const auto prepare = [&window, format]() -> FileWriter {
        return [trace = window.state().document()->trace, selection = window.state().selection(),
                samples = window.workspace().flameSamples(),
                format](const Path& path, const Progress&) {
            exportToFile(path, format, {*trace, selection, samples});
            return std::string();
        };
    };
    saveFile(window,
             {QObject::tr("Export the selection"), toQt(format.title), "selection",
              toQt(format.extension)},
             prepare);
}

/// Of what the stacks show: the selection, and whatever they compare it with.
report::Request reportRequestOf(MainWindow& window, bool anonymise) {
    const ViewState& state = window.state();
    const StackState& stacks = window.workspace().stacks().stackState();
    report::Request request{
        stacks.query(), {}, "Corelane " CORELANE_VERSION, anonymise ? anonymisedCopy : nullptr};
    Side& subject = request.stacks.subject;
    subject.name = subject.name.empty()
                       ? nameOfSide(state.trace(), window.loader().current().name().toStdString())
                       : subject.name;
    request.marks = stacks.settings().swapsSides && request.stacks.baseline &&
                            request.stacks.baseline->trace != subject.trace
                        ? std::vector<Mark>()
                        : state.marks().all();
    return request;
}

void addReportMenu(QMenu& parent, MainWindow& window) {
    QMenu* menu = parent.addMenu(QObject::tr("E&xport a Report"));
    enableWhileOpen(menu->menuAction(), window.state());
    auto* anonymise = new QAction(QObject::tr("&Anonymise Reports"), menu);
    anonymise->setCheckable(true);
    const auto add = [&](const QString& text, const QString& name, const QString& extension,
                         report::Format format) {
        const auto prepare = [&window, anonymise, format]() -> FileWriter {
            return [request = reportRequestOf(window, anonymise->isChecked()),
                    swaps = window.workspace().stacks().stackState().settings().swapsSides,
                    format](const Path& path, const Progress& progress) {
                report::Request settled = request;
                settled.stacks = withSidesSettled(request.stacks, swaps);
                replaceFile(path, [&](std::ostream& out) {
                    report::write(out, settled, format, progress);
                });
                return std::string();
            };
        };
        addItem(menu, text, {}, [&window, prepare, name, extension] {
            saveFile(window, {QObject::tr("Export a report"), name, "report", extension}, prepare);
        });
    };
    add(QObject::tr("Report as &HTML…"), "HTML", "html", report::Format::Html);
    add(QObject::tr("Report as &Markdown…"), "Markdown", "md", report::Format::Markdown);
    menu->addSeparator();
    menu->addAction(anonymise);
}

void exportTable(MainWindow& window, const TablePanel& table) {
    const auto prepare = [&table] {
        return csvWriterOf(table.allRows());
    };
    saveFile(window, {QObject::tr("Export the table"), "CSV", table.fileName(), "csv"}, prepare);
}

void addTableItem(QMenu* menu, MainWindow& window) {
    QTabWidget& tabs = window.workspace().tabs();
    const auto tableInView = [&tabs] {
        return qobject_cast<TablePanel*>(tabs.currentWidget());
    };
    QAction* item = addItem(menu, QObject::tr("This &Table as CSV…"), {QKeySequence("Ctrl+E")},
                            [&window, tableInView] { exportTable(window, *tableInView()); });
    const auto update = [item, tableInView] {
        item->setEnabled(tableInView() != nullptr && tableInView()->hasRows());
    };
    update();
    QObject::connect(&tabs, &QTabWidget::currentChanged, item, update);
    for (TablePanel* table : tabs.findChildren<TablePanel*>()) {
        QObject::connect(table, &TablePanel::displayed, item, update);
        QObject::connect(table, &TablePanel::exportRequested, item, &QAction::trigger);
    }
}

void writeBytes(const Path& path, const QByteArray& bytes) {
    replaceFile(path, [&bytes](std::ostream& out) { out.write(bytes.data(), bytes.size()); });
}

FileWriter pngWriterOf(QWidget& widget) {
    return [image = widget.grab().toImage()](const Path& path, const Progress&) {
        QBuffer buffer;
        image.save(&buffer, "PNG");
        writeBytes(path, buffer.data());
        return std::string();
    };
}

FileWriter svgWriterOf(QWidget& widget) {
    return [svg = svgOf(widget)](const Path& path, const Progress&) {
        writeBytes(path, svg);
        return std::string();
    };
}

void addPictureItems(QMenu* menu, MainWindow& window, const QString& part, QWidget& widget) {
    for (const bool isSvg : {false, true}) {
        const QString format = isSvg ? "SVG" : "PNG";
        const SaveQuestion question{QObject::tr("Save a picture"), format,
                                    part.toLower().replace(' ', '-'), format.toLower()};
        const auto prepare = [&widget, isSvg] {
            return isSvg ? svgWriterOf(widget) : pngWriterOf(widget);
        };
        addItem(menu, QObject::tr("%1 as %2…").arg(part, format), {},
                [&window, question, prepare] { saveFile(window, question, prepare); });
    }
}

} // namespace

void addExportMenus(QMenu& parent, MainWindow& window) {
    QMenu* exports = parent.addMenu(QObject::tr("&Export"));
    enableWhileOpen(exports->menuAction(), window.state());
    for (const ExportFormat& format : exportFormats()) {
        addItem(exports, toQt(format.title) + "…", {}, [&window, format] {
            exportSelection(window, format);
        })->setObjectName("export " + toQt(format.name));
    }
    exports->addSeparator();
    addTableItem(exports, window);

    addReportMenu(parent, window);

    QMenu* pictures = parent.addMenu(QObject::tr("Save a &Picture"));
    enableWhileOpen(pictures->menuAction(), window.state());
    Workspace& workspace = window.workspace();
    addPictureItems(pictures, window, QObject::tr("All Panels"), workspace);
    addPictureItems(pictures, window, QObject::tr("Timeline"), workspace.timeline());
    addPictureItems(pictures, window, QObject::tr("This Tab"), *workspace.tabs().parentWidget());
}

} // namespace corelane::ui
