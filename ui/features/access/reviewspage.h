#pragma once

#include "services/reviews/review.h"
#include "ui/context/opensite.h"
#include "ui/tables/tables.h"

#include <QToolButton>

namespace tw {

/// Opens the dialog that emails a review to the project owners.
using ReviewMailer = std::function<void(const AccessReview&)>;

/// The list of access reviews, above the lines of the selected review and the users that the selected line applies to.
class ReviewsPage : public QWidget {
    Q_OBJECT

public:
    ReviewsPage(OpenSite& site, Tables& tables, const ReviewMailer& mail);

private:
    /// Adds a button under a list. It is enabled while an open review is selected.
    void addButton(ReportView* list, const QString& objectName, const QString& text, const std::function<void()>& run);
    void showReview();
    void showPeople();
    void decideSelected(const QString& word);

    OpenSite& m_site;
    /// The name of the selected review.
    QString m_review;
    QString m_grantee;
    ReportView* m_reviews;
    ReportView* m_lines;
    ReportView* m_people;
    QWidget* m_details = nullptr;
    QLineEdit* m_reviewer;
    QLineEdit* m_note;
    QList<QToolButton*> m_buttons;
};

} // namespace tw
