#include "ui/tables/table_panel.h"

#include "core/base/text.h"
#include "ui/tables/cell_look.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>

namespace corelane::ui {
namespace {

constexpr int kWidestColumn = 340;
constexpr int kWidestLeadingColumn = 560;
constexpr int kWidestLastColumn = 1000;
constexpr int kNarrowestFilter = 100;
constexpr int kWidestFilter = 190;
constexpr int kRowsMeasured = 200;
constexpr int kRowsCompared = 2000;

/// Puts a bar behind each share.
class ShareDelegate : public QStyledItemDelegate {
public:
    explicit ShareDelegate(TableModel* model) : QStyledItemDelegate(model), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const Cell& cell =
            model_->rowAt(index.row()).cells[static_cast<std::size_t>(index.column())];
        if (const auto* share = std::get_if<Share>(&cell)) {
            paintShareBar(*painter, option.rect, share->value, shareBarColor());
        }
    }

private:
    const TableModel* model_;
};

QTableView* makeView(TableModel* model) {
    auto* view = new QTableView;
    view->setModel(model);
    view->setItemDelegate(new ShareDelegate(model));
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(kTableRowHeight);
    view->verticalHeader()->setDefaultSectionSize(kTableRowHeight);
    // On each paint a header asks whether its columns are selected, which visits every selected
    // row.
    view->horizontalHeader()->setSelectionModel(new QItemSelectionModel(model, view));
    view->horizontalHeader()->setHighlightSections(false);
    view->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    view->horizontalHeader()->setSortIndicatorShown(true);
    view->horizontalHeader()->setSortIndicatorClearable(true);
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    return view;
}

} // namespace

TablePanel::TablePanel(ViewState& state, const QString& title)
    : state_(state),
      model_(new TableModel(this)),
      view_(makeView(model_)),
      filter_(new QLineEdit),
      export_(new QPushButton(tr("CSV…"))),
      caption_(makeLabel({}, "muted")),
      empty_(makeLabel({}, "muted")),
      controls_(new QHBoxLayout),
      body_(new QHBoxLayout),
      jobs_(this) {
    setRole(this, "canvas");
    setObjectName(title);
    setAccessibleName(title);
    setFocusPolicy(Qt::TabFocus);
    view_->setAccessibleName(title);
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter the rows"));
    filter_->setClearButtonEnabled(true);
    // It gives way to the names of the tables.
    filter_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    filter_->setMinimumWidth(kNarrowestFilter);
    filter_->setMaximumWidth(kWidestFilter);
    export_->setObjectName("exportTable");
    export_->setAccessibleName(tr("Export this table as CSV"));
    export_->setToolTip(export_->accessibleName());
    caption_->setObjectName("tableCaption");
    empty_->setObjectName("tableCaption");
    empty_->setAlignment(Qt::AlignCenter);
    for (QLabel* label : {caption_, empty_}) {
        label->setWordWrap(true);
        label->setContentsMargins(12, 4, 12, 4);
    }

    layOut();

    connect(filter_, &QLineEdit::textChanged, this, &TablePanel::rearrange);
    connect(view_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
            &TablePanel::rearrange);
    connect(export_, &QPushButton::clicked, this, &TablePanel::exportRequested);
    connect(view_, &QWidget::customContextMenuRequested, this, &TablePanel::showContextMenu);
    connect(view_, &QTableView::clicked, this,
            [this](const QModelIndex& at) { choose(Table::Row(model_->rowAt(at.row())), false); });
    connect(view_, &QTableView::activated, this,
            [this](const QModelIndex& at) { choose(Table::Row(model_->rowAt(at.row())), true); });
    connect(&jobs_, &JobRunner::failed, this, [this](const QString& message) {
        display({}, tr("The table could not be made. %1").arg(message).toStdString());
    });
    connect(&state, &ViewState::selectionChanged, this, &TablePanel::invalidate);
    connect(&state, &ViewState::opened, this, [this] {
        display({}, tr("Working it out…").toStdString());
        invalidate();
    });
}

void TablePanel::layOut() {
    controls_->setContentsMargins(12, 5, 12, 5);
    controls_->setSpacing(8);
    controls_->addStretch(1);
    controls_->addWidget(filter_, kWidestFilter);
    controls_->addWidget(export_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto* rows = new QVBoxLayout;
    rows->addLayout(controls_);
    rows->addWidget(view_, 1);
    rows->addWidget(empty_, 1);
    rows->addWidget(caption_);
    body_->addLayout(rows, 3);
    layout->addLayout(body_, 1);
}

/// It is also how the keyboard sorts.
void TablePanel::showContextMenu(QPoint position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), this, &TablePanel::copyRequested);
    menu->addAction(tr("&Export as CSV…"), this, &TablePanel::exportRequested);
    QMenu* sorting = menu->addMenu(tr("&Sort by"));
    for (int column = 0; column < model_->columnCount(); ++column) {
        const QString title =
            model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const auto sort = [header = view_->horizontalHeader(), column] {
            const bool falls = header->sortIndicatorSection() == column &&
                               header->sortIndicatorOrder() == Qt::DescendingOrder;
            header->setSortIndicator(column, falls ? Qt::AscendingOrder : Qt::DescendingOrder);
        };
        if (!view_->isColumnHidden(column)) {
            sorting->addAction(toMenuText(title), this, sort);
        }
    }
    menu->popup(view_->viewport()->mapToGlobal(position));
}

std::string TablePanel::filterText() const {
    return filter_->text().toStdString();
}

std::optional<RowOrder> TablePanel::order() const {
    const QHeaderView* header = view_->horizontalHeader();
    if (header->sortIndicatorSection() < 0) {
        return std::nullopt;
    }
    return RowOrder{static_cast<std::size_t>(header->sortIndicatorSection()),
                    header->sortIndicatorOrder() == Qt::AscendingOrder};
}

void TablePanel::clearOrder() {
    view_->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
}

void TablePanel::invalidate() {
    jobs_.cancel();
    forget();
    stale_ = !isVisible() || !state_.isOpen();
    if (!stale_) {
        compute();
    }
}

void TablePanel::showEvent(QShowEvent*) {
    if (stale_) {
        invalidate();
    }
}

void TablePanel::addAboveRows(QWidget* widget) {
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, widget);
}

void TablePanel::addBesideRows(QWidget* widget) {
    body_->addWidget(widget, 2);
}

void TablePanel::addControl(QWidget* control) {
    controls_->insertWidget(0, control);
}

void TablePanel::display(RowSource source, const std::string& caption) {
    const bool hasRows = source.rows > 0;
    const std::string unlisted =
        source.rows > kMaxListedRows
            ? ". Only the first " + formatCount(kMaxListedRows) + " are listed."
            : "";
    model_->setSource(std::move(source));
    fitColumns();
    (hasRows ? caption_ : empty_)->setText(toQt(caption + unlisted));
    // The focus stays with the panel while its rows come and go.
    const bool hadFocus = hasFocus();
    setFocusProxy(hasRows ? view_ : nullptr);
    view_->setVisible(hasRows);
    if (hadFocus) {
        setFocus();
    }
    caption_->setVisible(hasRows && !caption.empty());
    empty_->setVisible(!hasRows);
    export_->setEnabled(hasRows);
    Q_EMIT displayed();
}

/// Then the process's columns only take room. A long table is all of the selection's anyway.
bool TablePanel::namesOnlyTheSelectedProcess() const {
    const ProcessId process = state_.selection().process;
    int column = 0;
    while (column < model_->columnCount() &&
           model_->keyOf(column) != processColumns().front().key) {
        ++column;
    }
    if (!process || column == model_->columnCount()) {
        return false;
    }
    const QString pid = QString::number(numberOf(state_.trace().catalog[process].pid));
    for (int row = 0; row < std::min(model_->rowCount(), kRowsCompared); ++row) {
        if (model_->index(row, column).data() != pid) {
            return false;
        }
    }
    return true;
}

/// By rows from all over the table. A column in which none of them has a value is hidden.
void TablePanel::fitColumns() {
    const QFontMetrics metrics = view_->fontMetrics();
    std::vector<int> widths(static_cast<std::size_t>(model_->columnCount()));
    const int rows = model_->rowCount();
    const int step = std::max(1, rows / kRowsMeasured);
    for (int row = 0; row < rows; row += row < kRowsMeasured ? 1 : step) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const QString text = toQt(formatCell(model_->rowAt(row).cells[column]));
            widths[column] = std::max(widths[column], metrics.horizontalAdvance(text));
        }
    }
    const auto isAboutProcess = [this](int column) {
        return std::ranges::count(processColumns(), model_->keyOf(column), &Table::Column::key) > 0;
    };
    // A lone row may be the process's own, and would be left with no name.
    const bool isOfOneProcess = namesOnlyTheSelectedProcess() && model_->rowCount() > 1;
    for (int column = 0; column < model_->columnCount(); ++column) {
        const QString title =
            model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int width = widths[static_cast<std::size_t>(column)];
        const bool isBlank = width == 0 && step == 1;
        view_->setColumnHidden(column, title.isEmpty() || isBlank ||
                                           (isOfOneProcess && isAboutProcess(column)));
        // The last column pushes no other out of view.
        int widest = column + 1 == model_->columnCount() ? kWidestLastColumn : kWidestColumn;
        QHeaderView* header = view_->horizontalHeader();
        header->moveSection(header->visualIndex(column), column);
        widest = leadingColumn_ == static_cast<std::size_t>(column) ? kWidestLeadingColumn : widest;
        view_->setColumnWidth(
            column,
            std::min(std::max(width, metrics.horizontalAdvance(title)) + kCellPadding, widest));
    }
    if (leadingColumn_ > 1U && leadingColumn_ < widths.size()) {
        view_->horizontalHeader()->moveSection(static_cast<int>(*leadingColumn_), 1);
    }
}

QPushButton* TablePanel::addRowButton(const QString& text,
                                      std::function<void(const Table::Row&)> act) {
    auto* button = new QPushButton(text);
    controls_->insertWidget(controls_->indexOf(filter_) - 1, button);
    connect(this, &TablePanel::displayed, button,
            [this, button] { button->setEnabled(hasRows()); });
    connect(button, &QPushButton::clicked, this, [this, act = std::move(act)] {
        act(Table::Row(model_->rowAt(std::max(view_->currentIndex().row(), 0))));
    });
    return button;
}

void TablePanel::goTo(const Place& place, bool zoom) {
    if (place.moment) {
        const TimeRange range =
            place.range.empty() ? inspect(state_.trace(), *place.moment).range : place.range;
        if (zoom) {
            state_.showWithMargin(range);
            state_.reveal(*place.moment);
        } else {
            state_.bringIntoView(timeOf(*place.moment));
            state_.inspectMoment(place.moment);
        }
    } else if (!place.range.empty()) {
        state_.showWithMargin(place.range);
        if (zoom) {
            state_.selectRange(place.range);
        }
    } else if (zoom && place.process) {
        state_.inspectMoment(std::nullopt);
        state_.selectProcess(place.process);
        state_.selectThread(place.thread);
    }
}

} // namespace corelane::ui
