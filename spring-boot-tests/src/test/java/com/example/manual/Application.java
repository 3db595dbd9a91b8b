package com.example.manual;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/** This package is the code of docs/spring-boot.md, here so that it is compiled and run. */
@SpringBootApplication
class Application {}
