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

/// Composes a message about some items, some users' accounts or an access review. It previews each recipient's email,
/// and sends the emails or saves them as drafts.
class NoticeDialog : public Dialog {
    Q_OBJECT

public:
    struct Accounts {
        QList<ItemRef> users;
    };
    using Topic = std::variant<QList<ItemRef>, Accounts, AccessReview>;

    NoticeDialog(OpenSite& site, QSettings& settings, Topic topic, const QString& title, QWidget* parent);

    /// Starts from the template of that name. `lastWords` are added below its message.
    void startFrom(const QString& templateName, const QString& lastWords = {});
    /// Sets the sentences to put under items in the emails, by each item's id. Call it before returning to the event
    /// loop.
    void setItemNotes(const QHash<QString, QString>& notes) { m_itemNotes = notes; }
    /// See `Notice::occasion`.
    void setOccasion(const QString& occasion) { m_occasion = occasion; }
    /// While emails are being sent, this stops the sending instead of closing.
    void reject() override;

private:
    QWidget* makeForm();
    QWidget* makePreview();
    bool sends() const { return m_way() == "send"; }
    /// The message as it is now written. Throws Fault::BadInput if it cannot be sent as it is.
    Notice written() const;
    void findRecipients();
    /// Looks up who has already been sent the message as it is now written, and updates the list of recipients.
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
    QString m_occasion;
    /// The letters of `m_mailing`, without the items that each person has already been told about.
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
    /// Counts the calls of `markWhoWasTold`, so that only the latest one's result is used.
    int m_readings = 0;
    /// Counts the calls of `findRecipients`, so that only the latest one's result is used.
    int m_findings = 0;
    std::stop_source m_finding;
    bool m_isFinding = false;
    std::stop_source m_halt;
    bool m_isReading = true;
    bool m_isDelivering = false;
};

} // namespace tw
