#include "ui/dialogs/symbol_dialogs.h"

#include "ui/dialogs/dialog_buttons.h"
#include "ui/shell/settings.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace corelane::ui {
namespace {

constexpr int kDialogWidth = 520;
constexpr int kSpacing = 10;

} // namespace

SymbolFoldersDialog::SymbolFoldersDialog(Loader& loader, QWidget* parent)
    : QDialog(parent), list_(new QListWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Symbol folders"));
    setMinimumWidth(kDialogWidth);
    list_->setAccessibleName(windowTitle());
    list_->addItems(settings::symbolFolders());

    QDialogButtonBox* buttons = makeDialogButtons(this);
    QPushButton* add = buttons->addButton(tr("Add…"), QDialogButtonBox::ResetRole);
    QPushButton* remove = buttons->addButton(tr("Remove"), QDialogButtonBox::ResetRole);
    remove->setEnabled(false);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(kSpacing);
    layout->addWidget(makeParagraph(
        tr("These folders, and all below them, are searched for the dSYMs and binaries of every "
           "recording. The places where macOS and Xcode keep symbols need not be listed.")));
    layout->addWidget(list_, 1);
    layout->addWidget(buttons);

    connect(add, &QPushButton::clicked, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a symbol folder"));
        if (!folder.isEmpty() && !folders().contains(folder)) {
            list_->addItem(folder);
        }
    });
    connect(remove, &QPushButton::clicked, this, [this] { delete list_->currentItem(); });
    connect(list_, &QListWidget::currentRowChanged, remove,
            [remove](int row) { remove->setEnabled(row >= 0); });
    connect(this, &QDialog::accepted, &loader, [this, &loader] {
        if (folders() != settings::symbolFolders()) {
            settings::setSymbolFolders(folders());
            loader.rename(loader.current().symbols);
        }
    });
}

QStringList SymbolFoldersDialog::folders() const {
    QStringList folders;
    for (int row = 0; row < list_->count(); ++row) {
        folders << list_->item(row)->text();
    }
    return folders;
}

LoadAddressDialog::LoadAddressDialog(const std::filesystem::path& path,
                                     const std::vector<BinaryInfo>& binaries,
                                     const ViewState& state, Loader& loader, QWidget* parent)
    : QDialog(parent), binary_(new QComboBox), address_(new QLineEdit) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Load address"));
    setMinimumWidth(kDialogWidth);
    for (const BinaryInfo& binary : binaries) {
        binary_->addItem(toQt(binary.name + " (" + binary.architecture + ")"), toQt(binary.uuid));
    }
    binary_->setAccessibleName(tr("Binary"));
    address_->setObjectName("loadAddress");
    address_->setPlaceholderText("0x100dd8000");
    QDialogButtonBox* buttons = makeDialogButtons(this);
    QPushButton* ok = buttons->button(QDialogButtonBox::Ok);
    ok->setEnabled(false);

    const Catalog& catalog = state.trace().catalog;
    const ProcessId process = state.selection().process;
    auto* form = new QFormLayout(this);
    form->setSpacing(kSpacing);
    form->addRow(makeParagraph(
        tr("No image in the recording has this binary's UUID, and some frames lie in no known "
           "image. If this is the very build that ran, give the address of its __TEXT segment in "
           "%1, as vmmap or a crash report shows it. For the kernel, give that of __TEXT_EXEC.")
            .arg(process ? toHtml(catalog.labelOf(process)) : tr("its process"))));
    form->addRow(tr("Binary"), binary_);
    form->addRow(tr("Address"), address_);
    form->addRow(buttons);
    resize(kDialogWidth, heightForWidth(kDialogWidth));
    address_->setFocus();

    const auto pid = process ? std::optional(catalog[process].pid) : std::nullopt;
    connect(address_, &QLineEdit::textChanged, ok,
            [this, ok] { ok->setEnabled(entered().has_value()); });
    connect(this, &QDialog::accepted, &loader, [this, &loader, path, pid] {
        LoadAddress given = entered().value();
        given.pid = pid;
        SymbolOptions symbols = loader.current().symbols;
        // A second try corrects the first.
        std::erase_if(symbols.loadAddresses, [&given](const LoadAddress& earlier) {
            return earlier.binary == given.binary && earlier.pid == given.pid;
        });
        symbols.loadAddresses.push_back(given);
        symbols.paths.push_back(path);
        loader.rename(symbols);
    });
}

std::optional<LoadAddress> LoadAddressDialog::entered() const {
    const QString text = binary_->currentData().toString() + "=" + address_->text().trimmed();
    return LoadAddress::parse(text.toStdString());
}

} // namespace corelane::ui
