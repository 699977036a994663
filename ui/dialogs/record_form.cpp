#include "ui/dialogs/record_form.h"

#include "ui/files/loader.h"
#include "ui/shell/settings.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QCompleter>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>

namespace corelane::ui {

RecordForm::RecordForm(const record::Suggestion& suggestion, QWidget* parent)
    : QWidget(parent),
      suggestion_(suggestion),
      form_(new QFormLayout(this)),
      question_(new QComboBox),
      target_(new QComboBox),
      process_(new QComboBox),
      command_(new QLineEdit),
      seconds_(new QSpinBox),
      output_(new QLineEdit) {
    // In the order of record::Question, and of Target.
    question_->addItems({tr("Why did it slow down?"), tr("Where does its time go?"),
                         tr("Why does it hang?"), tr("Why does it launch slowly?"),
                         tr("Why does it stutter?")});
    if (record::thisSystem() == record::System::Mac) {
        question_->addItem(tr("Is it in App Nap?"));
    }
    target_->addItems({tr("A running process"), tr("A command"), tr("The whole machine")});
    process_->setEditable(true);
    process_->setInsertPolicy(QComboBox::NoInsert);
    process_->lineEdit()->setPlaceholderText(tr("Part of a name, or a pid"));
    process_->completer()->setCompletionMode(QCompleter::PopupCompletion);
    process_->completer()->setFilterMode(Qt::MatchContains);
    command_->setPlaceholderText(tr("/path/to/program --flag \"two words\""));
    seconds_->setRange(1, static_cast<int>(record::kLongestDuration / 1s));
    seconds_->setValue(static_cast<int>(record::kUsualDuration / 1s));
    seconds_->setSuffix(tr(" s"));
    const QString folder = settings::lastFolder();
    output_->setText(QDir(folder.isEmpty() ? QDir::homePath() : folder)
                         .absoluteFilePath(toQt(record::freshOutputName())));

    const auto addField = [this](const QString& label, QWidget* field, const char* name) {
        field->setObjectName(name);
        form_->addRow(label, field);
    };
    form_->setContentsMargins({});
    form_->setSpacing(10);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addField(tr("Question"), question_, "recordQuestion");
    addField(tr("Record"), target_, "recordTarget");
    addField(tr("Process"), process_, "recordProcess");
    addField(tr("Command"), command_, "recordCommand");
    addField(tr("For at most"), seconds_, "recordSeconds");
    form_->addRow(tr("Keep it as"), makeOutputRow());

    connect(question_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (static_cast<record::Question>(index) == record::Question::Launch) {
            target_->setCurrentIndex(static_cast<int>(Target::Command));
        }
    });
    connect(target_, &QComboBox::currentIndexChanged, this, &RecordForm::showFieldsOfTarget);
    for (const QComboBox* box : {question_, target_, process_}) {
        connect(box, &QComboBox::currentTextChanged, this, &RecordForm::changed);
    }
    connect(command_, &QLineEdit::textChanged, this, &RecordForm::changed);
    connect(output_, &QLineEdit::textChanged, this, &RecordForm::changed);
    connect(seconds_, &QSpinBox::valueChanged, this, &RecordForm::changed);
    question_->setCurrentIndex(static_cast<int>(suggestion.question));
    showFieldsOfTarget();
}

QLayout* RecordForm::makeOutputRow() {
    output_->setObjectName("recordOutput");
    output_->setAccessibleName(tr("Keep it as"));
    auto* choose = new QPushButton(tr("Choose…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString file = QFileDialog::getSaveFileName(
            this, tr("Keep the recording as"), output_->text(), {}, nullptr,
            QFileDialog::DontConfirmOverwrite); // Nothing is ever overwritten.
        output_->setText(file.isEmpty() ? output_->text() : file);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(output_, 1);
    row->addWidget(choose);
    return row;
}

RecordForm::Target RecordForm::target() const {
    return static_cast<Target>(target_->currentIndex());
}

void RecordForm::showFieldsOfTarget() {
    form_->setRowVisible(process_, target() == Target::Process);
    form_->setRowVisible(command_, target() == Target::Command);
}

void RecordForm::listProcesses(const std::vector<record::RunningProcess>& processes,
                               const std::string& usualName) {
    QString chosen = process_->currentText();
    for (const record::RunningProcess& process : processes) {
        const QString label = tr("%1 (%2), %3 % CPU")
                                  .arg(toQt(process.name), QString::number(process.pid),
                                       QString::number(qRound(process.cpuPercent)));
        process_->addItem(label, process.pid);
        chosen = chosen.isEmpty() && process.name == usualName ? label : chosen;
    }
    process_->setCurrentIndex(process_->findText(chosen));
    process_->setEditText(chosen);
}

record::Request RecordForm::request() const {
    record::Request request{.question = static_cast<record::Question>(question_->currentIndex()),
                            .duration = std::chrono::seconds(seconds_->value()),
                            .output = toPath(output_->text())};
    request.recorder =
        request.question == suggestion_.question ? suggestion_.recorder : std::nullopt;
    if (target() == Target::Process) {
        const int row = process_->findText(process_->currentText());
        request.pid = row < 0 ? process_->currentText().toInt() : process_->itemData(row).toInt();
        if (request.pid <= 0) {
            throw InputError(tr("Choose a process.").toStdString());
        }
    } else if (target() == Target::Command) {
        for (const QString& word : QProcess::splitCommand(command_->text())) {
            request.command.push_back(toPath(word));
        }
        if (request.command.empty()) {
            throw InputError(
                tr("Give the program and its arguments. No shell reads them.").toStdString());
        }
    }
    return request;
}

} // namespace corelane::ui
