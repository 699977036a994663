#include "ui/dialogs/offset_dialog.h"

#include "ui/dialogs/dialog_buttons.h"
#include "ui/theme/text.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace corelane::ui {

OffsetDialog::OffsetDialog(Loader& loader, QWidget* parent) : QDialog(parent) {
    constexpr int kMicrosecondDecimals = 6;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Time offset"));

    auto* seconds = new QDoubleSpinBox;
    seconds->setDecimals(kMicrosecondDecimals);
    seconds->setRange(-ratio(kMaxTime, 1s), ratio(kMaxTime, 1s));
    seconds->setSingleStep(0.1);
    seconds->setSuffix(" s");
    seconds->setValue(ratio(loader.current().offset, 1s));
    QDialogButtonBox* buttons = makeDialogButtons(this);

    auto* form = new QFormLayout(this);
    form->setSpacing(10);
    form->addRow(makeParagraph(
        tr("The recording, or else the file with threads, stays where it is. The other files move "
           "this much later than their clocks put them, or earlier when it is negative.")));
    form->addRow(tr("Offset"), seconds);
    form->addRow(buttons);
    setMinimumWidth(420);

    connect(this, &QDialog::accepted, &loader, [&loader, seconds] {
        OpenRequest request = loader.current();
        request.offset = scaled(1s, seconds->value());
        loader.reload(request);
    });
}

} // namespace corelane::ui
