#include "ui/tables/table_panel.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

namespace corelane::ui {
namespace {

constexpr int kRowHeight = 21;
constexpr int kWidestColumn = 340;
constexpr int kCellPadding = 22;
constexpr int kRowsMeasured = 200;
constexpr int kRowsCompared = 2000;
constexpr int kMostRowsCopied = 100'000;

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
            QRectF bar = option.rect.adjusted(6, 3, -2, -3);
            bar.setWidth(bar.width() * std::clamp(share->value, 0.0, 1.0));
            painter->fillRect(bar, withAlpha(theme().link, 0.2));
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
    view->verticalHeader()->setMinimumSectionSize(kRowHeight);
    view->verticalHeader()->setDefaultSectionSize(kRowHeight);
    view->horizontalHeader()->setHighlightSections(false);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    return view;
}

} // namespace

TablePanel::TablePanel(ViewState& state, const QString& title)
    : state_(state),
      model_(new TableModel(this)),
      view_(makeView(model_)),
      filter_(new QLineEdit),
      caption_(makeLabel({}, "muted")),
      empty_(makeLabel({}, "muted")),
      controls_(new QHBoxLayout),
      jobs_(this) {
    setRole(this, "canvas");
    setObjectName(title);
    view_->setAccessibleName(title);
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter the rows"));
    filter_->setFixedWidth(170);
    caption_->setObjectName("tableCaption");
    empty_->setObjectName("tableCaption");
    empty_->setAlignment(Qt::AlignCenter);
    for (QLabel* label : {caption_, empty_}) {
        label->setWordWrap(true);
        label->setContentsMargins(12, 4, 12, 4);
    }

    controls_->setContentsMargins(12, 6, 12, 6);
    controls_->setSpacing(8);
    controls_->addWidget(filter_);
    controls_->addStretch(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls_);
    layout->addWidget(view_, 1);
    layout->addWidget(empty_, 1);
    layout->addWidget(caption_);

    auto* copy = new QAction(tr("Copy"), view_);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    view_->addAction(copy);
    connect(copy, &QAction::triggered, this, &TablePanel::copySelectedRows);
    connect(view_, &QTableView::clicked, this, [this](const QModelIndex& at) { goTo(at, false); });
    connect(view_, &QTableView::activated, this, [this](const QModelIndex& at) { goTo(at, true); });
    connect(&state, &ViewState::selectionChanged, this, &TablePanel::invalidate);
    connect(&state, &ViewState::opened, this, [this] {
        display({}, {});
        invalidate();
    });
}

void TablePanel::invalidate() {
    jobs_.cancel();
    stale_ = !isVisible() || state_.document() == nullptr;
    if (!stale_) {
        compute();
    }
}

void TablePanel::showEvent(QShowEvent*) {
    if (stale_) {
        invalidate();
    }
}

void TablePanel::addControl(QWidget* control) {
    controls_->insertWidget(0, control);
}

void TablePanel::display(TableModel::Source source, const std::string& caption) {
    const bool hasRows = source.rows > 0;
    model_->setSource(std::move(source));
    fitColumns();
    (hasRows ? caption_ : empty_)->setText(toQt(caption));
    view_->setVisible(hasRows);
    caption_->setVisible(hasRows && !caption.empty());
    empty_->setVisible(!hasRows);
}

/// Then the process's columns only take room. A long table is all of the selection's anyway.
bool TablePanel::namesOnlyTheSelectedProcess() const {
    const ProcessId process =
        state_.document() != nullptr ? state_.selection().process : ProcessId();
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
    const bool isOfOneProcess = namesOnlyTheSelectedProcess();
    for (int column = 0; column < model_->columnCount(); ++column) {
        const QString title =
            model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int width = widths[static_cast<std::size_t>(column)];
        const bool isBlank = width == 0 && step == 1;
        view_->setColumnHidden(column, title.isEmpty() || isBlank ||
                                           (isOfOneProcess && isAboutProcess(column)));
        view_->setColumnWidth(
            column, std::min(std::max(width, metrics.horizontalAdvance(title)) + kCellPadding,
                             kWidestColumn));
    }
}

void TablePanel::goTo(const QModelIndex& index, bool zoom) {
    const Place place = model_->rowAt(index.row()).place;
    if (place.moment) {
        const TimeRange range =
            place.range.empty() ? inspect(state_.trace(), *place.moment).range : place.range;
        const Nanos time = timeOf(*place.moment);
        if (zoom) {
            state_.showWithMargin(range);
        } else if (const TimeRange visible = state_.visible(); !visible.contains(time)) {
            state_.pan(time - visible.start - visible.length() / 2);
        }
        state_.inspectMoment(place.moment);
    } else if (zoom && place.process) {
        state_.selectProcess(place.process);
        state_.selectThread(place.thread);
    }
}

void TablePanel::copySelectedRows() const {
    const auto lineOf = [this](const auto& textOfColumn) {
        QStringList cells;
        for (int column = 0; column < model_->columnCount(); ++column) {
            if (!view_->isColumnHidden(column)) {
                cells << textOfColumn(column).toString();
            }
        }
        return cells.join('\t') + '\n';
    };
    QString text = lineOf(
        [this](int column) { return model_->headerData(column, Qt::Horizontal, Qt::DisplayRole); });
    int left = kMostRowsCopied;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && left > 0; ++row, --left) {
            text += lineOf([this, row](int column) { return model_->index(row, column).data(); });
        }
    }
    QApplication::clipboard()->setText(text);
}

} // namespace corelane::ui
