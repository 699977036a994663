#include "ui/stacks/source_page.h"

#include "core/analysis/stacks/source_lines.h"
#include "core/base/text.h"
#include "ui/stacks/source_file.h"
#include "ui/tables/cell_look.h"
#include "ui/theme/text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QFontDatabase>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace corelane::ui {
namespace {

QFont codeFont() {
    constexpr int kPixelSize = 12;
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(kPixelSize);
    return font;
}

/// That of the longest line, but one very long line must not make the view scroll for ever.
int widthOfCode(const Table& table) {
    constexpr std::size_t kMaxCharacters = 160;
    std::size_t longest = 0;
    for (const Table::Row& row : table.rows) {
        const auto* code = std::get_if<std::string>(&row.cells.back());
        longest = std::max(longest, code != nullptr ? code->size() : 0);
    }
    const QString line(static_cast<int>(std::min(longest, kMaxCharacters)), 'm');
    return QFontMetrics(codeFont()).horizontalAdvance(line) + kCellPadding;
}

/// Shows its last column as code.
class CodeModel : public TableModel {
public:
    using TableModel::TableModel;

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::FontRole && index.column() == columnCount() - 1) {
            return codeFont();
        }
        return TableModel::data(index, role);
    }
};

QString describe(const SourceLines& weights, const SourceFile& file) {
    QStringList sentences;
    if (file.lines.empty()) {
        sentences << QObject::tr("%1 %2, so only line numbers are shown.")
                         .arg(toQt(weights.file), file.problem);
    } else if (weights.lines.rbegin()->first > file.lines.size()) {
        sentences << QObject::tr("%1 is too short to be the file that was built.").arg(file.path);
    } else {
        sentences << QObject::tr("%1, as it is now.").arg(file.path);
    }
    if (weights.elsewhere > 0) {
        sentences << QObject::tr("%1 of the function has no line in this file.")
                         .arg(toQt(formatPercent(fraction(weights.elsewhere, weights.weight))));
    }
    return sentences.join(' ');
}

} // namespace

struct SourcePage::Listing {
    Table table{};
    /// Or with no rows, why there are none.
    QString caption{};
    bool lacksText = false;
    std::size_t hottestRow = 0;

    static Listing of(const StackProfile& profile, NameId function, const QString& folder) {
        const SourceLines weights = sourceLines(profile, function);
        if (weights.weight == 0) {
            return {.caption = tr("No selected sample passes through this function.")};
        }
        if (weights.lines.empty()) {
            return {.caption = tr("The symbols give no lines for this function. Build it, or the "
                                  "library that it is from, with debug "
                                  "information, and add its dSYM with File > Add Symbols.")};
        }
        const SourceFile file = readSource(toQt(weights.file), folder);
        Listing listing{sourceTable(weights, file.lines), describe(weights, file),
                        file.lines.empty()};
        const std::vector<Table::Row>& rows = listing.table.rows;
        const auto hottest = std::ranges::max_element(
            rows, isLess, [](const Table::Row& row) -> const Cell& { return row.cells[1]; });
        listing.hottestRow = static_cast<std::size_t>(hottest - rows.begin());
        return listing;
    }
};

class SourcePage::Lines : public FigureView {
public:
    Lines() : FigureView(SourcePage::tr("Source lines")), model_(new CodeModel(this)) {
        setObjectName("sourceLines");
        setModel(model_);
        setRootIsDecorated(false);
    }

    void display(const std::shared_ptr<const Listing>& listing) {
        const Table& table = listing->table;
        model_->setSource({table.columns, table.rows.size(), [listing](std::size_t row) {
                               return listing->table.rows[row];
                           }});
        setWhyEmpty(table.rows.empty() ? listing->caption : QString());
        const QModelIndex hottest = model_->index(static_cast<int>(listing->hottestRow), 0);
        setCurrentIndex(hottest);
        fitColumns(model_->columnCount() - 1, widthOfCode(table));
        scrollTo(hottest, PositionAtCenter);
    }

    Cell cellAt(const QModelIndex& index) const override {
        return model_->rowAt(index.row()).cells[static_cast<std::size_t>(index.column())];
    }
    std::string keyOf(int column) const override { return model_->keyOf(column); }

private:
    CodeModel* model_;
};

SourcePage::SourcePage(StackState& stacks)
    : OneFunctionPage(stacks),
      caption_(makeLabel({}, "muted")),
      chooseFolder_(new QPushButton(tr("Source Folder…"))),
      lines_(new Lines),
      jobs_(this) {
    caption_->setObjectName("sourceCaption");
    caption_->setWordWrap(true);
    caption_->setMinimumWidth(1);
    chooseFolder_->setObjectName("sourceFolder");
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(9, 2, 12, 2);
    heading->setSpacing(8);
    heading->addWidget(caption_, 1);
    heading->addWidget(chooseFolder_);
    auto* detail = new QWidget;
    auto* layout = new QVBoxLayout(detail);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(lines_, 1);
    setDetail(detail);
    connect(chooseFolder_, &QPushButton::clicked, this, &SourcePage::chooseFolder);
    connect(&jobs_, &JobRunner::failed, &stacks, &StackState::failed);
}

void SourcePage::chooseFolder() {
    auto* dialog = new QFileDialog(this, tr("Choose the folder of the sources"), folder_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& folder) {
        folder_ = folder;
        showChosen();
    });
    dialog->open();
}

void SourcePage::showFunction(const std::shared_ptr<const StackProfile>& profile, NameId function) {
    if (!profile) {
        jobs_.cancel();
        showListing(std::make_shared<const Listing>());
        return;
    }
    jobs_.start(
        [profile, function, folder = folder_](Progress&) {
            return std::make_shared<const Listing>(Listing::of(*profile, function, folder));
        },
        [this](const std::shared_ptr<const Listing>& listing) { showListing(listing); });
}

void SourcePage::showListing(const std::shared_ptr<const Listing>& listing) {
    const bool hasRows = !listing->table.rows.empty();
    caption_->setText(hasRows ? listing->caption : QString());
    caption_->setVisible(hasRows);
    chooseFolder_->setVisible(listing->lacksText);
    lines_->display(listing);
}

} // namespace corelane::ui
