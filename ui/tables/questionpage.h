#pragma once

#include "models/policyfile.h"
#include "services/questions/question.h"
#include "ui/context/page.h"
#include "ui/tables/reportview.h"

namespace tw {

/// A page generated from a question's declaration: a control for each parameter that has a label, above the answer.
class QuestionPage : public WindowPage {
    Q_OBJECT

public:
    QuestionPage(OpenSite& site, PolicyFile& policy, ReportView* report, Question question);

    /// Uses the location's item for the question's first item parameter.
    void showLocation(const Location& location) override;
    /// Sets the question's first item parameter, and hides its picker so that the user cannot change it.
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
    /// Each function adds one control's value to the inputs.
    QList<std::function<void(Inputs&)>> m_readers;
};

} // namespace tw
