#include "ui/features/notices/noticedialog.h"

#include "services/core/text.h"
#include "services/notices/delivery.h"
#include "services/notices/recipients.h"
#include "services/reviews/sheets.h"
#include "ui/features/notices/noticeeditor.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/kit/tableview.h"

#include <QCheckBox>
#include <QDesktopServices>

namespace tw {
namespace {

/// Saves the letters as drafts or, if there is no draft folder, sends them through the site's mail server.
Task<QList<Letter>> deliverFromWindow(Site* site, Notice notice, QList<Letter> letters, Delivery delivery,
                                      std::stop_source halt, std::stop_token stop) {
    const auto forward = [&halt] { halt.request_stop(); };
    const std::stop_callback onStop(stop, forward);
    if (delivery.draftFolder.isEmpty()) {
        const MailServer server = co_await site->mailServer(stop);
        delivery.smtp = std::make_shared<SmtpClient>(server);
    }
    co_return co_await deliverLetters(&site->cache(), notice, letters, delivery, halt.get_token());
}

Task<QString> sendTestFrom(Site* site, Mail mail, std::stop_token stop) {
    const MailServer server = co_await site->mailServer(stop);
    co_await sendToSelf(server, mail, stop);
    co_return server.from;
}

} // namespace

NoticeDialog::NoticeDialog(OpenSite& site, QSettings& settings, Topic topic, const QString& title, QWidget* parent)
    : Dialog(title, tr("Save drafts"), parent), m_site(site), m_topic(std::move(topic)),
      m_editor(new NoticeEditor(settings)), m_summary(wrappedLabel()),
      m_people(new TableView(tr("Recipients"), TableModel::Style::Readable)), m_heading(wrappedLabel({}, "heading")),
      m_mail(new QTextBrowser), m_test(addButton("sendTest", tr("Send a test to me"))) {
    setManualPage(this, "retiring.md");
    QHBoxLayout* sides = row({makeForm(), makePreview()});
    sides->setSpacing(20);
    sides->setStretch(0, 4);
    sides->setStretch(1, 5);
    body().addLayout(sides);
    offerCommands(*this, [this] { return commands(); });
    findChild<QWidget*>("message")->setFocus();
    onClick(&mainButton(), [this] { deliver(); });
    onClick(m_test, [this] { sendTest(); });
    connect(m_editor, &NoticeEditor::edited, this, &NoticeDialog::markWhoWasTold);
    connect(m_people, &TableView::chosen, this, &NoticeDialog::showMail);
    connect(&site.progress(), &Progress::changed, this, [this](const QString& text) {
        if (m_isFinding) {
            m_summary->setText(text);
        }
    });
    enlarge({1040, 640});
    findRecipients();
}

void NoticeDialog::startFrom(const QString& templateName, const QString& lastWords) {
    m_editor->startFrom(templateName, lastWords);
}

QWidget* NoticeDialog::makeForm() {
    m_withAudience = m_editor->addFlag("audience", tr("Also email the people who use these items"));
    m_way = m_editor->addChoice("way", tr("Mail"),
                                {{"drafts", tr("Save drafts, to send from a mail program")},
                                 {"send", tr("Send through the mail server in Settings")}});
    m_folder =
        m_editor->addPath("folder", tr("Folder"),
                          usualFolder().filePath(tr("Messages %1").arg(QDate::currentDate().toString(Qt::ISODate))));
    connect(m_editor->findChild<QCheckBox*>("audience"), &QCheckBox::toggled, this, &NoticeDialog::findRecipients);
    connect(m_editor->findChild<QComboBox*>("way"), &QComboBox::currentIndexChanged, this,
            &NoticeDialog::updateButtons);
    if (std::holds_alternative<AccessReview>(m_topic)) {
        m_editor->askOnlyForWords();
    }
    m_editor->findChild<QWidget*>("audience")->setHidden(!std::holds_alternative<QList<ItemRef>>(m_topic));
    return m_editor;
}

QWidget* NoticeDialog::makePreview() {
    m_people->setObjectName("recipients");
    m_people->setSelectionMode(QAbstractItemView::SingleSelection);
    m_mail->setObjectName("mail");
    m_mail->setAccessibleName(tr("Email preview"));
    m_mail->setOpenLinks(false);
    m_mail->document()->setDocumentMargin(12);
    QVBoxLayout* layout = column(nullptr, {m_summary, m_people, m_heading, m_mail});
    layout->setSpacing(8);
    layout->setStretch(1, 2);
    layout->setStretch(3, 3);
    return panel(layout);
}

void NoticeDialog::reject() {
    if (m_isDelivering) {
        m_halt.request_stop();
    } else {
        Dialog::reject();
    }
}

Notice NoticeDialog::written() const {
    const auto* review = std::get_if<AccessReview>(&m_topic);
    Notice typed = m_editor->typed();
    typed.occasion = m_occasion;
    const Notice notice = review != nullptr ? noticeOfReview(*review, typed.message, typed.deadline) : typed;
    validate(notice);
    return notice;
}

void NoticeDialog::findRecipients() {
    m_mailing = {};
    markWhoWasTold();
    const Recipients recipients = m_withAudience() ? Recipients::OwnersAndAudience : Recipients::Owners;
    m_finding.request_stop();
    const int finding = ++m_findings;
    m_isFinding = true;
    const auto end = [this, finding](const Mailing& mailing, Tone tone) {
        if (finding == m_findings) {
            m_isFinding = false;
            m_mailing = mailing;
            for (Letter& letter : m_mailing.letters) {
                for (Letter::Item& item : letter.items) {
                    item.note = m_itemNotes.value(item.ref.id);
                }
            }
            news().say(tone, mailing.caveat);
            markWhoWasTold();
        }
    };
    m_finding = m_site.launcher().start(
        this,
        [site = &m_site, topic = m_topic, recipients](const std::stop_token& stop) {
            if (const auto* review = std::get_if<AccessReview>(&topic)) {
                return reviewLetters(site, *review, stop);
            }
            if (const auto* accounts = std::get_if<Accounts>(&topic)) {
                return findUsersToTell(site, accounts->users, stop);
            }
            return tw::findRecipients(site, std::get<QList<ItemRef>>(topic), recipients, stop);
        },
        [end](const Mailing& mailing) { end(mailing, Tone::Warning); },
        [end](const Error& error) { end({.caveat = error.message()}, Tone::Bad); });
}

void NoticeDialog::markWhoWasTold() {
    m_isReading = true;
    updateButtons();
    showMail();
    Notice notice;
    try {
        notice = written();
    } catch (const Error&) {
        // An invalid message cannot have been sent to anyone, and the preview says what is wrong with it.
        notice = {};
    }
    const int reading = ++m_readings;
    m_site.read(
        this,
        [notice, letters = m_mailing.letters](Database& database) {
            return withoutWhatWasSent(database, notice, letters);
        },
        [this, reading](const QList<Letter>& letters) {
            if (reading == m_readings) {
                m_isReading = false;
                showLetters(letters);
            }
        });
}

void NoticeDialog::showLetters(const QList<Letter>& letters) {
    m_letters = letters;
    Table table{Columns()
                    .hidden("user_id")
                    .text("user_name", tr("User"))
                    .number("item_count", tr("Items"))
                    .state("status", tr("Status"))
                    .text("detail", tr("Detail"))};
    for (const Letter& letter : letters) {
        table.rows.append({letter.userId, letter.name, letter.items.size(), statusName(letter.status), letter.detail});
    }
    m_people->setTable(table, table.keys().mid(1));
    if (!m_people->selectionModel()->hasSelection()) {
        m_people->selectRow(0);
    }
    m_summary->setText(m_isFinding ? tr("Asking Tableau for the recipients…") : summaryOf(letters));
    showMail();
    updateButtons();
}

Letter NoticeDialog::currentLetter() const {
    const QString id = m_people->selectedCell("user_id").toString();
    const auto found = std::ranges::find(m_letters, id, &Letter::userId);
    return found == m_letters.end() ? Letter() : *found;
}

void NoticeDialog::showMail() {
    try {
        const Letter letter = currentLetter();
        const Mail mail = mailOf(written(), letter);
        m_heading->setText(tr("To: %1\nSubject: %2").arg(letter.address, shortened(mail.subject, 120)));
        m_mail->setHtml(mail.html);
    } catch (const Error& error) {
        m_heading->setText(error.message());
        m_mail->clear();
    }
}

void NoticeDialog::updateButtons() {
    const int open = int(std::ranges::count_if(m_letters, [this](const Letter& letter) {
        return !letter.address.isEmpty() && letter.status != Letter::Status::Sent &&
               (letter.status != Letter::Status::Unknown || !sends());
    }));
    mainButton().setText(sends() ? Tr::tr("Send %Ln email(s)…", nullptr, open)
                                 : Tr::tr("Save %Ln draft(s)", nullptr, open));
    mainButton().setEnabled(open > 0 && !m_isReading && !m_isDelivering);
    m_test->setEnabled(!m_letters.isEmpty() && !m_isDelivering);
    m_editor->setEnabled(!m_isDelivering);
    m_editor->findChild<QWidget*>("folder")->setEnabled(!sends());
}

void NoticeDialog::deliver() {
    const Notice notice = written();
    if (!sends()) {
        startDelivery(notice, m_folder());
        return;
    }
    confirm(this, tr("Emails cannot be recalled once they are sent."), mainButton().text().remove(QChar(0x2026)),
            [this, notice] { startDelivery(notice, {}); });
}

void NoticeDialog::startDelivery(const Notice& notice, const QString& folder) {
    m_isDelivering = true;
    m_halt = {};
    cancelButton().setText(tr("Stop"));
    updateButtons();
    // The work may outlive this dialog, so it only counts, and the dialog looks at the count.
    const auto done = std::make_shared<std::atomic<qsizetype>>(0);
    auto* ticker = new QTimer(this);
    connect(ticker, &QTimer::timeout, this, [this, ticker, done] {
        if (m_isDelivering) {
            m_summary->setText(tr("Email %L1 of %L2").arg(done->load()).arg(m_letters.size()));
        } else {
            ticker->deleteLater();
        }
    });
    ticker->start(200);
    const Delivery delivery{.draftFolder = folder, .onProgress = [done](qsizetype count, qsizetype) { *done = count; }};
    m_site.launcher().start(
        this,
        [site = &m_site, notice, letters = m_mailing.letters, delivery, halt = m_halt](const std::stop_token& stop) {
            return deliverFromWindow(site, notice, letters, delivery, halt, stop);
        },
        [this, folder](const QList<Letter>& letters) {
            const bool wentWell = std::ranges::all_of(letters, [](const Letter& letter) {
                return letter.status == Letter::Status::Sent || letter.status == Letter::Status::Drafted;
            });
            showLetters(letters);
            endDelivery(wentWell ? Tone::Good : Tone::Warning, summaryOf(letters), folder);
        },
        [this](const Error& error) {
            endDelivery(Tone::Bad, error.message(), {});
            markWhoWasTold();
        });
}

void NoticeDialog::endDelivery(Tone tone, const QString& text, const QString& folder) {
    m_isDelivering = false;
    cancelButton().setText(tr("Close"));
    updateButtons();
    news().say(tone, text, folder.isEmpty() ? QString() : tr("Open the folder"),
               [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
}

void NoticeDialog::sendTest() {
    const Mail mail = mailOf(written(), currentLetter());
    news().say(Tone::Plain, tr("Sending…"));
    m_site.launcher().start(
        this, [site = &m_site, mail](const std::stop_token& stop) { return sendTestFrom(site, mail, stop); },
        [this](const QString& address) {
            news().say(Tone::Good, tr("The test email was sent to %1 only.").arg(address));
        },
        [this](const Error& error) { news().say(Tone::Bad, error.message()); });
}

QList<CommandLine> NoticeDialog::commands() const {
    const Notice notice = m_editor->typed();
    const auto* review = std::get_if<AccessReview>(&m_topic);
    CommandLine command =
        review != nullptr ? CommandLine{"review send", {review->name}} : CommandLine{"notice", {"items.csv"}};
    return m_site.withProfile({command.addOption("--subject", notice.subject)
                                   .addOption("--message", notice.message)
                                   .addOption("--deadline", notice.deadline.toString(Qt::ISODate))
                                   .addFlag("--audience", m_withAudience())
                                   .addFlag("--users", std::holds_alternative<Accounts>(m_topic))
                                   .addOption("--drafts", sends() ? QString() : m_folder())
                                   .addFlag("--send", sends())});
}

} // namespace tw
