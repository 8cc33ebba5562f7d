function emotionsView() {}
