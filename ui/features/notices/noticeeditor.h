#pragma once

#include "services/notices/notice.h"
#include "ui/features/notices/templates.h"
#include "ui/kit/fields.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace tw {

/// Edits a message's subject, text and deadline, and manages its templates. More fields can be added below.
class NoticeEditor : public QWidget, public Fields {
    Q_OBJECT

public:
    explicit NoticeEditor(QSettings& settings);

    /// Starts from the template of that name or, if there is none, from the first. `lastWords` go below its message.
    void startFrom(const QString& name, const QString& lastWords = {});
    /// Hides the template and subject, for a message that has a fixed subject and text to which the user can only add.
    void askOnlyForWords();
    /// The message as it is typed. Throws Fault::BadInput if the deadline is not a valid date.
    Notice typed() const;

signals:
    void edited();

private:
    NoticeEditor(QSettings& settings, QFormLayout* form);
    void listTemplates(const QString& current);
    void useTemplate(int index);
    void saveTemplate();
    void removeTemplate();

    QSettings& m_settings;
    QList<NoticeTemplate> m_templates;
    QComboBox* m_names;
    QLineEdit* m_subject;
    QPlainTextEdit* m_message;
    QLineEdit* m_deadline;
};

} // namespace tw
