#pragma once

#include "services/notices/letters.h"
#include "services/reviews/review.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"

#include <QSettings>
#include <QTextBrowser>

#include <variant>

namespace tw {

class NoticeEditor;
class TableView;

/// Writes a notice about some items, some people's accounts or a review, shows each person's mail, and drafts or sends
/// them.
class NoticeDialog : public Dialog {
    Q_OBJECT

public:
    struct Accounts {
        QList<ItemRef> users;
    };
    using Topic = std::variant<QList<ItemRef>, Accounts, AccessReview>;

    NoticeDialog(OpenSite& site, QSettings& settings, Topic topic, const QString& title, QWidget* parent);

    /// `lastWords` go below the template's message.
    void startFrom(const QString& templateName, const QString& lastWords = {});
    /// Gives sentences to put under items in the emails, by the item's id. Call it before the event loop runs.
    void setItemNotes(const QHash<QString, QString>& notes) { m_itemNotes = notes; }
    /// While mail is going out, this stops that instead of closing.
    void reject() override;

private:
    QWidget* makeForm();
    QWidget* makePreview();
    bool sends() const { return m_way() == "send"; }
    /// Throws Fault::BadInput if it cannot be sent as it is.
    Notice written() const;
    void findRecipients();
    /// With what the record says of the words as they are now.
    void markWhoWasTold();
    void showLetters(const QList<Letter>& letters);
    Letter currentLetter() const;
    void showMail();
    void updateButtons();
    void deliver();
    void startDelivery(const Notice& notice, const QString& folder);
    void endDelivery(Tone tone, const QString& text, const QString& folder);
    void sendTest();
    QList<CommandLine> commands() const;

    OpenSite& m_site;
    Topic m_topic;
    Mailing m_mailing;
    QHash<QString, QString> m_itemNotes;
    /// Those of the mailing, less what each person has been told.
    QList<Letter> m_letters;
    NoticeEditor* m_editor;
    std::function<bool()> m_withAudience;
    std::function<QString()> m_way;
    std::function<QString()> m_folder;
    QLabel* m_summary;
    TableView* m_people;
    QLabel* m_heading;
    QTextBrowser* m_mail;
    QPushButton* m_test;
    /// So that only the latest reading of the record counts.
    int m_readings = 0;
    /// The same for finding the recipients.
    int m_findings = 0;
    std::stop_source m_finding;
    bool m_isFinding = false;
    std::stop_source m_halt;
    bool m_isReading = true;
    bool m_isDelivering = false;
};

} // namespace tw
