#pragma once

#include "services/reviews/reports.h"
#include "ui/context/opensite.h"
#include "ui/tables/tables.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QToolButton;

namespace tw {

/// Opens the dialog that emails a review to the project owners.
using ReviewMailer = std::function<void(const AccessReview&)>;

/// The list of access reviews. Below it are the users and groups that the selected review is about, beside the lines
/// and the members of the selected one.
class ReviewsPage : public QWidget {
    Q_OBJECT
public:
    ReviewsPage(OpenSite& site, Tables& tables, const PolicyFile& policy, const ReviewMailer& mail);

private:
    QWidget* makeDetails(Tables& tables);
    /// Adds a button under a list. It is enabled while an open review is selected.
    void addButton(ReportView* list, const QString& objectName, const QString& text, const std::function<void()>& run);
    void showReview();
    void showGrantees();
    void showGrantee();
    void showLines();
    /// Members can be removed only from a group, and only while the review is open.
    void offerRemoval();
    void decideGrantees(const QString& word);
    void decideLines(const QString& word);
    void record(const std::function<QList<ReviewDecision>(Database&)>& make);
    void removeFromGroup(const QList<Record>& users);

    OpenSite& m_site;
    /// The name of the selected review.
    QString m_review;
    /// The selected user, group or group set.
    Record m_grantee;
    ReportView* m_reviews;
    ReportView* m_grantees = nullptr;
    ReportView* m_lines = nullptr;
    ReportView* m_people = nullptr;
    QWidget* m_details = nullptr;
    QComboBox* m_owner = nullptr;
    QCheckBox* m_showsRepeats = nullptr;
    QLineEdit* m_reviewer = nullptr;
    QLineEdit* m_note = nullptr;
    QToolButton* m_close = nullptr;
    QToolButton* m_openEvidence = nullptr;
    QToolButton* m_removeMember = nullptr;
    QList<QToolButton*> m_buttons;
};

} // namespace tw
