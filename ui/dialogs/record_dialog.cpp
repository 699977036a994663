#include "ui/dialogs/record_dialog.h"

#include "core/record/troubles.h"
#include "ui/dialogs/record_form.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace corelane::ui {

RecordDialog::RecordDialog(const record::Suggestion& suggestion, const std::string& processName,
                           QWidget* parent)
    : QDialog(parent),
      form_(new RecordForm(suggestion)),
      reason_(makeLabel(tr("Looking for recorders…"))),
      commands_(new QPlainTextEdit),
      bar_(new QProgressBar),
      status_(makeLabel({}, "muted")),
      start_(new QPushButton(tr("Record"))),
      cancel_(new QPushButton(tr("Cancel"))),
      jobs_(this) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Record"));
    reason_->setObjectName("recordReason");
    reason_->setWordWrap(true);
    reason_->setMinimumHeight(2 * fontMetrics().height());
    commands_->setObjectName("recordCommands");
    commands_->setAccessibleName(tr("The commands"));
    commands_->setReadOnly(true);
    commands_->setTabChangesFocus(true);
    setRole(commands_, "command");
    bar_->setTextVisible(false);
    bar_->hide();
    status_->setObjectName("recordStatus");
    start_->setObjectName("startRecording");
    start_->setEnabled(false);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(start_, QDialogButtonBox::AcceptRole);
    buttons->addButton(cancel_, QDialogButtonBox::RejectRole);
    start_->setDefault(true);

    auto* last = new QHBoxLayout;
    last->addWidget(status_, 1);
    last->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addWidget(form_);
    column->addWidget(reason_);
    column->addWidget(commands_, 1);
    column->addWidget(bar_);
    column->addLayout(last);
    resize(680, 460);

    connect(buttons, &QDialogButtonBox::accepted, this, &RecordDialog::startOrStop);
    connect(buttons, &QDialogButtonBox::rejected, this, &RecordDialog::reject);
    connect(form_, &RecordForm::changed, this, &RecordDialog::replan);
    connect(&ticker_, &QTimer::timeout, this, &RecordDialog::showProgress);
    connect(&jobs_, &JobRunner::failed, this, &RecordDialog::showFailure);
    jobs_.start([](Progress&) { return std::pair(record::thisHost(), record::runningProcesses()); },
                [this, processName](const auto& found) {
                    host_ = found.first;
                    form_->listProcesses(found.second, processName);
                    replan();
                });
}

void RecordDialog::replan() {
    if (!host_) {
        return;
    }
    try {
        plan_ = planHere(form_->request(), *host_);
        reason_->setText(toQt(plan_->reason));
        commands_->setPlainText(
            toQt(plan_->lacksRoot ? record::describeNeedForRoot(*plan_) : plan_->asShell(false)));
    } catch (const InputError& error) {
        plan_.reset();
        reason_->setText(toQt(error.what()));
        commands_->clear();
    }
    start_->setEnabled(plan_ && !plan_->lacksRoot);
}

void RecordDialog::startOrStop() {
    if (control_) {
        control_->isStopWanted = true;
        showProgress();
        return;
    }
    replan();
    if (!plan_) {
        return;
    }
    control_ = std::make_shared<record::Control>();
    jobs_.start(
        [plan = *plan_, control = control_](Progress& progress) {
            Recorded result = recordAndLoad(plan, {*control, progress});
            result.trace.reset(); // The window loads it with the user's symbols.
            return result;
        },
        [this](const Recorded& result) {
            accept();
            Q_EMIT recorded(result);
        });
    ticker_.start(100ms);
    showProgress();
}

void RecordDialog::showProgress() {
    const bool isStopping =
        control_ && (control_->isStopWanted || control_->stage > record::Stage::Recording);
    form_->setEnabled(!control_);
    start_->setText(control_ ? tr("Stop") : tr("Record"));
    start_->setEnabled(!isStopping);
    cancel_->setText(isStopping ? tr("Abandon") : tr("Cancel"));
    cancel_->setVisible(!control_ || isStopping);
    cancel_->setAutoDefault(false);
    bar_->setVisible(control_ != nullptr);
    status_->setText(control_ ? toQt(control_->describe(*plan_)) : QString());
    if (control_) {
        bar_->setRange(0, static_cast<int>(plan_->duration() / 1ms));
        bar_->setValue(static_cast<int>(control_->recorded.load() / 1ms));
    }
}

void RecordDialog::showFailure(const QString& message) {
    control_.reset();
    ticker_.stop();
    showProgress();
    reason_->setText(tr("It could not be recorded."));
    commands_->setPlainText(message);
}

void RecordDialog::reject() {
    if (control_ && start_->isEnabled()) {
        startOrStop();
    } else {
        jobs_.cancel();
        QDialog::reject();
    }
}

} // namespace corelane::ui
