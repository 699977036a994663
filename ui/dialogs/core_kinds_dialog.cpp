#include "ui/dialogs/core_kinds_dialog.h"

#include "core/load/load.h"
#include "core/model/chips.h"
#include "ui/dialogs/dialog_buttons.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace corelane::ui {

CoreKindsDialog::CoreKindsDialog(const Trace& trace, Loader& loader, QWidget* parent)
    : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Core kinds"));

    auto* chips = new QComboBox;
    chips->setAccessibleName(tr("Chip"));
    for (const CoreLayoutGuess& guess : guessCoreLayouts(trace)) {
        chips->addItem(tr("%1 (%2 cores)").arg(toQt(guess.chips)).arg(guess.kinds.size()),
                       toQt(guess.kinds));
    }
    chips->addItem(tr("One kind of core, or not known"), QString());
    auto* kinds = new QLineEdit(chips->currentData().toString());
    kinds->setPlaceholderText("EEEEPPPP");
    if (const QString given = toQt(loader.current().coreKinds); !given.isEmpty()) {
        chips->setCurrentIndex(chips->findData(given));
        kinds->setText(given);
    }
    QDialogButtonBox* buttons = makeDialogButtons(this);

    auto* form = new QFormLayout(this);
    form->setSpacing(10);
    const bool hasGuesses = chips->count() > 1;
    form->addRow(
        makeParagraph(tr("The recording does not say which cores are P and which are E. ") +
                      (hasGuesses ? tr("These chips would fit it, but that is only a guess. Pick "
                                       "one, or type a letter for each core, from CPU 0 on.")
                                  : tr("Type a letter for each core, from CPU 0 on."))));
    form->addRow(tr("Chip"), chips);
    form->setRowVisible(chips, hasGuesses);
    form->addRow(tr("Kinds"), kinds);
    form->addRow(buttons);
    constexpr int kWidth = 460;
    setMinimumWidth(kWidth);
    resize(kWidth, heightForWidth(kWidth));

    const auto letters = [kinds] {
        return kinds->text().trimmed().toUpper().toStdString();
    };
    connect(chips, &QComboBox::activated, kinds,
            [chips, kinds] { kinds->setText(chips->currentData().toString()); });
    connect(kinds, &QLineEdit::textChanged, buttons, [buttons, letters] {
        buttons->button(QDialogButtonBox::Ok)
            ->setEnabled(letters().empty() || isCoreKindList(letters()));
    });
    connect(this, &QDialog::accepted, &loader, [&loader, letters] {
        OpenRequest request = loader.current();
        request.coreKinds = letters();
        loader.reload(request);
    });
}

} // namespace corelane::ui
