#pragma once

#include "models/policyfile.h"
#include "services/questions/question.h"
#include "ui/context/page.h"
#include "ui/tables/reportview.h"

namespace tw {

/// The page that a question's declaration gives: a control for each parameter that has a label, over its answer.
class QuestionPage : public Page {
    Q_OBJECT

public:
    QuestionPage(OpenSite& site, PolicyFile& policy, ReportView* report, Question question);

    /// The location's item becomes the first parameter that is an item.
    void showLocation(const Location& location) override;
    /// The same, and the person cannot choose another.
    void fixItem(const Record& item);
    ReportView& report() { return *m_report; }

private:
    void setItem(const Record& item);
    QWidget* makeControl(const Parameter& parameter);
    Inputs inputs() const;
    void ask();
    CommandLine commandLine() const;

    OpenSite& m_site;
    PolicyFile& m_policy;
    ReportView* m_report;
    Question m_question;
    /// Each puts what one control holds among the inputs.
    QList<std::function<void(Inputs&)>> m_readers;
};

} // namespace tw
